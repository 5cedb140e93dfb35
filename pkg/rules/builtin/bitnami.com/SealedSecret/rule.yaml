apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: sealedsecret.bitnami.com}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=sealed-secrets
    - selector: name=sealed-secrets-controller
  target: {group: bitnami.com, kind: SealedSecret}
  provides: {kind: Secret, namePaths: [metadata.name]}
