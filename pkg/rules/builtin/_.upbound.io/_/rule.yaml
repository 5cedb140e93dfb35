apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: upbound.io}
spec:
  target: {group: "*.upbound.io", kind: "*"}
