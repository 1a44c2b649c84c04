# KEDA counts the orders that wait and those that run. Each threshold is the number of slots that one copy has.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
spec:
  scaleTargetRef: { name: worker }
  minReplicaCount: 2
  maxReplicaCount: 20
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.musterlog.svc:8222
        account: $G
        stream: MUSTERLOG_WORK
        consumer: worker-default
        lagThreshold: '16'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: verifier
spec:
  scaleTargetRef: { name: verifier }
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.musterlog.svc:8222
        account: $G
        stream: MUSTERLOG_WORK
        consumer: verifier
        lagThreshold: '16'
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.musterlog.svc:8222
        account: $G
        stream: MUSTERLOG_WORK
        consumer: jobs
        lagThreshold: '4'
