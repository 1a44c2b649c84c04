apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: { app.kubernetes.io/name: gateway }
  ports:
    - { name: http, port: 80, targetPort: http }
---
# Every path goes to the gateway: the console, /graphql with its WebSockets, /channels, /webhooks, /mcp, /a2a and
# /.well-known. An overlay takes the host from MUSTERLOG_PUBLIC_URL.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gateway
  annotations:
    # Subscriptions and event streams stay open and must not be held back, and a workspace may hold 500 MiB.
    nginx.ingress.kubernetes.io/proxy-read-timeout: '3600'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '3600'
    nginx.ingress.kubernetes.io/proxy-buffering: 'off'
    nginx.ingress.kubernetes.io/proxy-request-buffering: 'off'
    nginx.ingress.kubernetes.io/proxy-body-size: '0'
spec:
  tls:
    - hosts: [musterlog.example.com]
      secretName: musterlog-tls
  rules:
    - host: musterlog.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: gateway, port: { name: http } }
