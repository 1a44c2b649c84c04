# Narrow these to your providers' addresses, where they publish them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-nats
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: service } }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 4222 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-mongodb
spec:
  podSelector:
    { matchExpressions: [{ key: app.kubernetes.io/name, operator: In, values: [gateway, memory] }] }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 27017 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-temporal
spec:
  podSelector: { matchLabels: { app.kubernetes.io/name: leader } }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 7233 }]
