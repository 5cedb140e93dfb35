# In production, the orders service rolls out only while its database is healthy.
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata:
  name: orders-database
spec:
  match:
    kinds: [{group: apps, kind: Deployment}]
    namespaceSelector:
      matchLabels: {env: prod}
    objectSelector:
      matchLabels: {app.kubernetes.io/part-of: orders}
  requires:
    - {group: postgresql.cnpg.io, kind: Cluster, name: orders-db}
  message: See https://wiki.example.com/runbooks/orders-db
