apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: revision.serving.knative.dev}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=knative-serving,app.kubernetes.io/component=controller
  target: {group: serving.knative.dev, kind: Revision}
