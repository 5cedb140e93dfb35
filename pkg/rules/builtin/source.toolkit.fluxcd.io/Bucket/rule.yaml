apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: bucket.source.toolkit.fluxcd.io}
spec:
  target: {group: source.toolkit.fluxcd.io, kind: Bucket}
  ignoreChanges: [spec.suspend]
