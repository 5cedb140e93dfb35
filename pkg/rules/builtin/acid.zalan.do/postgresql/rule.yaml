apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: postgresql.acid.zalan.do}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=postgres-operator
  target: {group: acid.zalan.do, kind: postgresql}
  ignoreChanges: [spec.numberOfInstances]
