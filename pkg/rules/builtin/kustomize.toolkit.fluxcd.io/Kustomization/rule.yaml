apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: kustomization.kustomize.toolkit.fluxcd.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/component=kustomize-controller
  target: {group: kustomize.toolkit.fluxcd.io, kind: Kustomization}
  ignoreChanges: [spec.suspend]
  references:
  - name: source
    role: Parent
    path: spec.sourceRef
    defaults: {group: source.toolkit.fluxcd.io, kind: GitRepository}
    kinds:
    - {group: source.toolkit.fluxcd.io, kind: OCIRepository}
    - {group: source.toolkit.fluxcd.io, kind: Bucket}
    - {group: source.toolkit.fluxcd.io, kind: ExternalArtifact}
  - name: dependsOn
    role: Advisory
    path: spec.dependsOn[]
    defaults: {group: kustomize.toolkit.fluxcd.io, kind: Kustomization}
