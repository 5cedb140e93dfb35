# No rollout in a production namespace while a critical alert fires for that namespace.
apiVersion: healthgate.dev/v1alpha1
kind: HealthSignal
metadata:
  name: alerts
spec:
  interval: 30s
  prometheus:
    url: http://prometheus.monitoring:9090
    query: ALERTS{alertstate="firing", severity="critical"}
    partLabel: namespace
---
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata:
  name: alerts
spec:
  match:
    kinds: [{group: apps, kind: Deployment}]
    namespaceSelector: {matchLabels: {env: prod}}
  requires:
  - {group: healthgate.dev, kind: HealthSignal, name: alerts, partExpression: object.metadata.namespace}
