apiVersion: v1
kind: Namespace
metadata:
  name: musterlog
  labels:
    pod-security.kubernetes.io/enforce: restricted
