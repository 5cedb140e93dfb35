apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: secret}
spec:
  target: {kind: Secret}
