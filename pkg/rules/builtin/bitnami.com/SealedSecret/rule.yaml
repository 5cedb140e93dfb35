apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: sealedsecret.bitnami.com}
spec:
  target: {group: bitnami.com, kind: SealedSecret}
  provides: {kind: Secret, namePaths: [metadata.name]}
