# Lets bubblewrap make its namespaces in the services that run agents' commands. They stay without root and without
# capabilities. Leave this out and the pods meet the restricted standard, but commands are refused.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: { kind: Deployment, labelSelector: musterlog/runs-commands=true }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: every-runner
      spec:
        template:
          spec:
            hostUsers: false
            containers:
              - name: musterlog
                securityContext:
                  procMount: Unmasked
                  seccompProfile: { type: Unconfined }
                  appArmorProfile: { type: Unconfined }
  - patch: |
      apiVersion: v1
      kind: Namespace
      metadata:
        name: musterlog
        labels:
          pod-security.kubernetes.io/enforce: privileged
