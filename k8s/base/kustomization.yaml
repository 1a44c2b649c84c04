apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: musterlog
resources:
  - namespace.yaml
  - services.yaml
  - disruption-budgets.yaml
  - network-policies.yaml
  - ingress.yaml
patches:
  - path: every-service.yaml
    target: { kind: Deployment }
configMapGenerator:
  - name: musterlog
    literals:
      - MUSTERLOG_NATS_REPLICAS=3
      - MUSTERLOG_TRUSTED_PROXIES=1
