apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: secretstore.external-secrets.io}
spec:
  target: {group: external-secrets.io, kind: SecretStore}
