apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: cluster.postgresql.cnpg.io}
spec:
  target: {group: postgresql.cnpg.io, kind: Cluster}
  ignoreChanges: [spec.instances]
