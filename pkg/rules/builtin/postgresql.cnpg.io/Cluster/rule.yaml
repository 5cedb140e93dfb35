apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: cluster.postgresql.cnpg.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=cloudnative-pg
  target: {group: postgresql.cnpg.io, kind: Cluster}
  ignoreChanges: [spec.instances]
