# Any pod here may try the others. Each server says whom it lets in.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-servers
spec:
  podSelector: {}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector: {}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nats
spec:
  podSelector: { matchLabels: { app.kubernetes.io/name: nats } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/component: service } }
      ports: [{ port: 4222 }]
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/name: nats } }
      ports: [{ port: 6222 }]
    - from:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: keda } }
      ports: [{ port: 8222 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: mongodb
spec:
  podSelector: { matchLabels: { app.kubernetes.io/name: mongodb } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            { matchExpressions: [{ key: app.kubernetes.io/name, operator: In, values: [gateway, memory] }] }
      ports: [{ port: 27017 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: temporal
spec:
  podSelector: { matchLabels: { app.kubernetes.io/name: temporal } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            {
              matchExpressions:
                [
                  {
                    key: app.kubernetes.io/name,
                    operator: In,
                    values: [leader, temporal, temporal-namespace],
                  },
                ],
            }
      ports: [{ port: 7233 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: postgresql
spec:
  podSelector: { matchLabels: { app.kubernetes.io/name: postgresql } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/name: temporal } }
      ports: [{ port: 5432 }]
