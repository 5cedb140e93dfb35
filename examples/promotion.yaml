# A Deployment reaches production only with images that its namesake in staging has run,
# in good health, for 30 minutes. Rollbacks and restarts still pass.
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata:
  name: promotion
spec:
  match:
    kinds: [{group: apps, kind: Deployment}]
    namespaceSelector:
      matchLabels: {env: prod}
  requires:
    - group: apps
      kind: Deployment
      namespace: staging
      nameExpression: object.metadata.name
      healthyFor: 30m
      sameImages: true
