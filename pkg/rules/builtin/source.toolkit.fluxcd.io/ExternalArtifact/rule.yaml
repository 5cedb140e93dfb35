apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: externalartifact.source.toolkit.fluxcd.io}
spec:
  target: {group: source.toolkit.fluxcd.io, kind: ExternalArtifact}
