apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: canary.flagger.app}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=flagger
  target: {group: flagger.app, kind: Canary}
  ignoreChanges: [spec.suspend]
