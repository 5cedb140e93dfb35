apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: service}
spec:
  target: {kind: Service}
  podSelector: spec.selector
