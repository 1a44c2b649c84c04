apiVersion: v1
kind: Service
metadata:
  name: temporal
spec:
  selector: { app.kubernetes.io/name: temporal }
  ports:
    - { name: grpc, port: 7233 }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: temporal
data:
  dynamic.yaml: |
    frontend.enableServerVersionCheck: [{ value: false }]
    history.transferProcessorMaxPollRPS: [{ value: 1000 }]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: temporal
spec:
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: { app.kubernetes.io/name: temporal }
  template:
    metadata:
      labels: { app.kubernetes.io/name: temporal }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      initContainers:
        # Each step leaves alone what is there already.
        - name: schema
          image: temporalio/admin-tools:1.31.0
          command:
            - sh
            - -ec
            - |
              sql() { temporal-sql-tool --plugin postgres12 --ep postgresql -p 5432 -u temporal "$@"; }
              prepare() {
                sql --db "$1" create
                sql --db "$1" setup-schema -v 0.0
                sql --db "$1" update-schema -d "/etc/temporal/schema/postgresql/v12/$2/versioned"
              }
              prepare temporal temporal
              prepare temporal_visibility visibility
          env:
            - name: SQL_PASSWORD
              valueFrom:
                secretKeyRef: { name: musterlog-servers, key: POSTGRES_PASSWORD }
          resources:
            requests: { cpu: 50m, memory: 64Mi }
            limits: { memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      containers:
        - name: temporal
          image: temporalio/server:1.31.0
          env:
            - { name: DB, value: postgres12 }
            - { name: DB_PORT, value: '5432' }
            - { name: POSTGRES_SEEDS, value: postgresql }
            - { name: POSTGRES_USER, value: temporal }
            - name: POSTGRES_PWD
              valueFrom:
                secretKeyRef: { name: musterlog-servers, key: POSTGRES_PASSWORD }
            # It cannot be changed once the database is in use.
            - { name: NUM_HISTORY_SHARDS, value: '64' }
            - { name: BIND_ON_IP, value: 0.0.0.0 }
            - name: TEMPORAL_BROADCAST_ADDRESS
              valueFrom:
                fieldRef: { fieldPath: status.podIP }
            - { name: DYNAMIC_CONFIG_FILE_PATH, value: /etc/temporal/dynamic/dynamic.yaml }
            - { name: TEMPORAL_VERSION_CHECK_DISABLED, value: '1' }
          ports:
            - { name: grpc, containerPort: 7233 }
          readinessProbe:
            grpc: { port: 7233, service: temporal.api.workflowservice.v1.WorkflowService }
            timeoutSeconds: 5
          livenessProbe:
            tcpSocket: { port: grpc }
            initialDelaySeconds: 120
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/temporal/dynamic }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: config, configMap: { name: temporal } }
        - { name: tmp, emptyDir: {} }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: temporal-namespace
spec:
  ttlSecondsAfterFinished: 60
  template:
    metadata:
      labels: { app.kubernetes.io/name: temporal-namespace }
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: namespace
          image: temporalio/admin-tools:1.31.0
          command:
            - sh
            - -c
            - |
              until temporal operator namespace describe --namespace default; do
                temporal operator namespace create --namespace default --retention 72h || sleep 5
              done
          env:
            - { name: TEMPORAL_ADDRESS, value: 'temporal:7233' }
          resources:
            requests: { cpu: 10m, memory: 64Mi }
            limits: { memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
