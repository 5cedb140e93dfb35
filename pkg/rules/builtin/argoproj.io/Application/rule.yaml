apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: application.argoproj.io}
spec:
  target: {group: argoproj.io, kind: Application}
