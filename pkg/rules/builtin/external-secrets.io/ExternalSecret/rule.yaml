apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: externalsecret.external-secrets.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=external-secrets
  target: {group: external-secrets.io, kind: ExternalSecret}
  provides: {kind: Secret, namePaths: [spec.target.name, metadata.name]}
  references:
  - name: store
    role: Parent
    path: spec.secretStoreRef
    defaults: {group: external-secrets.io, kind: SecretStore}
    kinds: [{group: external-secrets.io, kind: ClusterSecretStore}]
  - name: store
    role: Parent
    path: spec.data[].sourceRef.storeRef
    defaults: {group: external-secrets.io, kind: SecretStore}
    kinds: [{group: external-secrets.io, kind: ClusterSecretStore}]
  - name: store
    role: Parent
    path: spec.dataFrom[].sourceRef.storeRef
    defaults: {group: external-secrets.io, kind: SecretStore}
    kinds: [{group: external-secrets.io, kind: ClusterSecretStore}]
