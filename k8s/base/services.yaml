# What the five have in common is in every-service.yaml. Those that run agents get ten minutes to drain: on SIGTERM
# they finish the model call or the command in hand, and then give the turn to another copy.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: { app.kubernetes.io/name: gateway }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: gateway }
    spec:
      terminationGracePeriodSeconds: 45
      containers:
        - name: musterlog
          args: [node, dist/apps/gateway/src/main.js]
          ports:
            - { name: http, containerPort: 7420 }
          envFrom:
            - configMapRef: { name: musterlog }
            - secretRef: { name: musterlog }
            - secretRef: { name: musterlog-gateway }
          lifecycle:
            # It serves on until the ingress has learnt that it is going.
            preStop: { sleep: { seconds: 5 } }
          resources:
            requests: { cpu: 250m, memory: 384Mi }
            limits: { memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: leader
  labels: { app.kubernetes.io/name: leader, musterlog/runs-commands: 'true' }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: leader }
  template:
    metadata:
      labels: { app.kubernetes.io/name: leader }
    spec:
      terminationGracePeriodSeconds: 600
      containers:
        - name: musterlog
          args: [node, dist/apps/leader/src/main.js]
          envFrom:
            - configMapRef: { name: musterlog }
            - secretRef: { name: musterlog }
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
---
# An autoscaler sets the number of workers and of verifiers.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  labels: { app.kubernetes.io/name: worker, musterlog/runs-commands: 'true' }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: worker, musterlog/pool: default }
  template:
    metadata:
      labels: { app.kubernetes.io/name: worker, musterlog/pool: default }
    spec:
      terminationGracePeriodSeconds: 600
      containers:
        - name: musterlog
          args: [node, dist/apps/worker/src/main.js]
          envFrom:
            - configMapRef: { name: musterlog }
            - secretRef: { name: musterlog }
          env:
            - { name: MUSTERLOG_POOLS, value: default }
            - { name: MUSTERLOG_SLOTS, value: '16' }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 4Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: verifier
  labels: { app.kubernetes.io/name: verifier, musterlog/runs-commands: 'true' }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: verifier }
  template:
    metadata:
      labels: { app.kubernetes.io/name: verifier }
    spec:
      terminationGracePeriodSeconds: 600
      containers:
        - name: musterlog
          args: [node, dist/apps/verifier/src/main.js]
          envFrom:
            - configMapRef: { name: musterlog }
            - secretRef: { name: musterlog }
          env:
            - { name: MUSTERLOG_SLOTS, value: '16' }
            - { name: MUSTERLOG_JOB_SLOTS, value: '4' }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 4Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: memory
  labels: { app.kubernetes.io/name: memory }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: memory }
  template:
    metadata:
      labels: { app.kubernetes.io/name: memory }
    spec:
      terminationGracePeriodSeconds: 45
      containers:
        - name: musterlog
          args: [node, dist/apps/memory/src/main.js]
          envFrom:
            - configMapRef: { name: musterlog }
            - secretRef: { name: musterlog }
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
