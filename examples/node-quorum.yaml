# Production rolls out only while 80% of the web pool's nodes are ready and not cordoned.
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata:
  name: web-pool
spec:
  match:
    kinds:
      - {group: apps, kind: Deployment}
      - {group: apps, kind: StatefulSet}
    namespaceSelector:
      matchLabels: {env: prod}
  requires:
    - kind: Node
      selector:
        matchLabels: {pool: web}
      minHealthy: 80%
