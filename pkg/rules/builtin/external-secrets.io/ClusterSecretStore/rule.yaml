apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: clustersecretstore.external-secrets.io}
spec:
  target: {group: external-secrets.io, kind: ClusterSecretStore}
