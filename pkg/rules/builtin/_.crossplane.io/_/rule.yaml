apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: crossplane.io}
spec:
  target: {group: "*.crossplane.io", kind: "*"}
