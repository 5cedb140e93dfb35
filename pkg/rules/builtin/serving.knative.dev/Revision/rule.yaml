apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: revision.serving.knative.dev}
spec:
  target: {group: serving.knative.dev, kind: Revision}
