apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: configuration.serving.knative.dev}
spec:
  target: {group: serving.knative.dev, kind: Configuration}
