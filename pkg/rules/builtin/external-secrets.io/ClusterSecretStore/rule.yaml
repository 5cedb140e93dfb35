apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: clustersecretstore.external-secrets.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=external-secrets
  target: {group: external-secrets.io, kind: ClusterSecretStore}
