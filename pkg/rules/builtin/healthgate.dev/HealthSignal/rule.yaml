apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: healthsignal.healthgate.dev}
spec:
  target: {group: healthgate.dev, kind: HealthSignal}
