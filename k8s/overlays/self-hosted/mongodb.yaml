# One node will do: it holds only read models, which the log rebuilds.
apiVersion: v1
kind: Service
metadata:
  name: mongodb
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: mongodb }
  ports:
    - { name: mongodb, port: 27017 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: mongodb
spec:
  serviceName: mongodb
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: mongodb }
  template:
    metadata:
      labels: { app.kubernetes.io/name: mongodb }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      initContainers:
        # A replica set with passwords needs a key, even where it has no other node to show it to.
        - name: key
          image: mongo:8.0
          command: [sh, -c, 'umask 077 && head -c 48 /dev/urandom | base64 > /tmp/key']
          resources:
            requests: { cpu: 10m, memory: 16Mi }
            limits: { memory: 64Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      containers:
        - name: mongodb
          image: mongo:8.0
          args:
            - mongod
            - --replSet
            - musterlog
            - --keyFile
            - /tmp/key
            - --bind_ip=0.0.0.0
            - --wiredTigerCacheSizeGB=0.5
            - --quiet
          env:
            - { name: MONGO_INITDB_ROOT_USERNAME, value: musterlog }
            - name: MONGO_INITDB_ROOT_PASSWORD
              valueFrom:
                secretKeyRef: { name: musterlog-servers, key: MONGODB_PASSWORD }
          ports:
            - { name: mongodb, containerPort: 27017 }
          # Transactions need a replica set, which the first probe makes.
          startupProbe:
            exec:
              command:
                - mongosh
                - --quiet
                - admin
                - --eval
                - >-
                  db.auth('musterlog', process.env.MONGO_INITDB_ROOT_PASSWORD);
                  try { rs.initiate({ _id: 'musterlog', members: [{ _id: 0, host: 'localhost:27017' }] }) } catch {};
                  const { setName, isWritablePrimary } = db.hello();
                  quit(setName && isWritablePrimary ? 0 : 1)
            timeoutSeconds: 20
            failureThreshold: 60
          readinessProbe:
            tcpSocket: { port: mongodb }
          resources:
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data/db }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 50Gi }
