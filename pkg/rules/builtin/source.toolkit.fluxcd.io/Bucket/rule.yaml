apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: bucket.source.toolkit.fluxcd.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/component=source-controller
  target: {group: source.toolkit.fluxcd.io, kind: Bucket}
  ignoreChanges: [spec.suspend]
