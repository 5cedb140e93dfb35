apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: ocirepository.source.toolkit.fluxcd.io}
spec:
  target: {group: source.toolkit.fluxcd.io, kind: OCIRepository}
  ignoreChanges: [spec.suspend]
