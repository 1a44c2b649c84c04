apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: musterlog
resources:
  - ../../base
  - nats.yaml
  - mongodb.yaml
  - postgresql.yaml
  - temporal.yaml
  - network-policies.yaml
components:
  - ../../components/sandbox
  - ../../components/keda # or hpa
images:
  - { name: musterlog, newName: registry.example.com/musterlog, newTag: 0.1.0 }
configMapGenerator:
  - name: musterlog
    behavior: merge
    literals:
      - MUSTERLOG_PUBLIC_URL=https://musterlog.example.com
      - TEMPORAL_ADDRESS=temporal:7233
  - name: nats
    files: [nats.conf]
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
                  - name: NATS_PASSWORD
                    valueFrom:
                      secretKeyRef: { name: musterlog-servers, key: NATS_PASSWORD }
                  - name: NATS_URL
                    value: nats://musterlog:$(NATS_PASSWORD)@nats-0.nats,nats-1.nats,nats-2.nats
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
                  - name: MONGODB_PASSWORD
                    valueFrom:
                      secretKeyRef: { name: musterlog-servers, key: MONGODB_PASSWORD }
                  - name: MONGODB_URI
                    value: mongodb://musterlog:$(MONGODB_PASSWORD)@mongodb/musterlog?authSource=admin&directConnection=true
replacements:
  - source:
      kind: ConfigMap
      name: musterlog
      fieldPath: data.MUSTERLOG_PUBLIC_URL
      options: { delimiter: /, index: 2 }
    targets:
      - select: { kind: Ingress }
        fieldPaths: [spec.rules.0.host, spec.tls.0.hosts.0]
