# Copy this to secrets.yaml, which git ignores, fill it in, and apply it. It is no part of the kustomization, so that
# nothing ever starts with a password from this repository. `openssl rand -hex 32` makes a good value.
---
# For every service. Models' keys, such as ANTHROPIC_API_KEY, go here too, or are saved in the console.
apiVersion: v1
kind: Secret
metadata:
  name: musterlog
  namespace: musterlog
stringData:
  MUSTERLOG_SECRET: ''
---
# For the gateway alone. Chat services' tokens go here too.
apiVersion: v1
kind: Secret
metadata:
  name: musterlog-gateway
  namespace: musterlog
stringData:
  MUSTERLOG_TOKEN: ''
---
# The URI is like mongodb+srv://USER:PASSWORD@HOST/musterlog.
apiVersion: v1
kind: Secret
metadata:
  name: musterlog-servers
  namespace: musterlog
stringData:
  MONGODB_URI: ''
  TEMPORAL_API_KEY: ''
---
# Files, under /etc/musterlog/nats. For a private authority, add ca.pem and name it in NATS_CA.
apiVersion: v1
kind: Secret
metadata:
  name: musterlog-nats
  namespace: musterlog
stringData:
  user.creds: ''
