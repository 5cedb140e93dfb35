apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: spinappexecutor.core.spinkube.dev}
spec:
  target: {group: core.spinkube.dev, kind: SpinAppExecutor}
