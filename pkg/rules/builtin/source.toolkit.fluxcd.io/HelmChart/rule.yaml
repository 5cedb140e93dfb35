apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: helmchart.source.toolkit.fluxcd.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/component=source-controller
  target: {group: source.toolkit.fluxcd.io, kind: HelmChart}
  ignoreChanges: [spec.suspend]
