apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: helmrepository.source.toolkit.fluxcd.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/component=source-controller
  target: {group: source.toolkit.fluxcd.io, kind: HelmRepository}
  ignoreChanges: [spec.suspend]
