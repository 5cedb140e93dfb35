apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: certificate.cert-manager.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=cert-manager,app.kubernetes.io/component=controller
  target: {group: cert-manager.io, kind: Certificate}
  provides: {kind: Secret, namePaths: [spec.secretName]}
  references:
  - name: issuer
    role: Parent
    path: spec.issuerRef
    defaults: {group: cert-manager.io, kind: Issuer, emptyGroup: true}
    kinds: [{group: cert-manager.io, kind: ClusterIssuer}, {group: "*", kind: "*Issuer"}]
