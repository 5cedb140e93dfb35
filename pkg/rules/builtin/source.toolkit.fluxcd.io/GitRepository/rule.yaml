apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: gitrepository.source.toolkit.fluxcd.io}
spec:
  target: {group: source.toolkit.fluxcd.io, kind: GitRepository}
  ignoreChanges: [spec.suspend]
