apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: helmrepository.source.toolkit.fluxcd.io}
spec:
  target: {group: source.toolkit.fluxcd.io, kind: HelmRepository}
  ignoreChanges: [spec.suspend]
