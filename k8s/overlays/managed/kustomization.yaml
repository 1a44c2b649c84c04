apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: musterlog
resources:
  - ../../base
  - network-policies.yaml
components:
  - ../../components/sandbox
  # KEDA reads NATS's monitoring port, which few providers open.
  - ../../components/hpa
images:
  - { name: musterlog, newName: registry.example.com/musterlog, newTag: 0.1.0 }
configMapGenerator:
  - name: musterlog
    behavior: merge
    literals:
      - MUSTERLOG_PUBLIC_URL=https://musterlog.example.com
      - NATS_URL=tls://nats.example.com:4222
      - TEMPORAL_ADDRESS=temporal.example.com:7233
      - TEMPORAL_NAMESPACE=musterlog.account
patches:
  - target: { kind: Deployment, labelSelector: app.kubernetes.io/component=service }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: any
      spec:
        template:
          spec:
            containers:
              - name: musterlog
                env:
                  - name: NATS_CREDS
                    value: /etc/musterlog/nats/user.creds
                volumeMounts:
                  - { name: nats, mountPath: /etc/musterlog/nats, readOnly: true }
            volumes:
              - name: nats
                secret: { secretName: musterlog-nats }
  - target: { kind: Deployment, name: gateway|memory }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: any
      spec:
        template:
          spec:
            containers:
              - name: musterlog
                env:
                  - name: MONGODB_URI
                    valueFrom:
                      secretKeyRef: { name: musterlog-servers, key: MONGODB_URI }
  - target: { kind: Deployment, name: leader }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: any
      spec:
        template:
          spec:
            containers:
              - name: musterlog
                env:
                  - name: TEMPORAL_API_KEY
                    valueFrom:
                      secretKeyRef: { name: musterlog-servers, key: TEMPORAL_API_KEY }
replacements:
  - source:
      kind: ConfigMap
      name: musterlog
      fieldPath: data.MUSTERLOG_PUBLIC_URL
      options: { delimiter: /, index: 2 }
    targets:
      - select: { kind: Ingress }
        fieldPaths: [spec.rules.0.host, spec.tls.0.hosts.0]
