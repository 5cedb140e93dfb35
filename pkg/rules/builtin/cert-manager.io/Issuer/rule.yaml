apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: issuer.cert-manager.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=cert-manager,app.kubernetes.io/component=controller
  target: {group: cert-manager.io, kind: Issuer}
  references:
  - name: ca
    role: Parent
    path: spec.ca.secretName
    defaults: {kind: Secret}
    causeOnly: true
