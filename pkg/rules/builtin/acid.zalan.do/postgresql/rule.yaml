apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: postgresql.acid.zalan.do}
spec:
  target: {group: acid.zalan.do, kind: postgresql}
  ignoreChanges: [spec.numberOfInstances]
