apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: helmchart.source.toolkit.fluxcd.io}
spec:
  target: {group: source.toolkit.fluxcd.io, kind: HelmChart}
  ignoreChanges: [spec.suspend]
