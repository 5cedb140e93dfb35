apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: helmrelease.helm.toolkit.fluxcd.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/component=helm-controller
  target: {group: helm.toolkit.fluxcd.io, kind: HelmRelease}
  ignoreChanges: [spec.suspend]
  references:
  - name: source
    role: Parent
    path: spec.chart.spec.sourceRef
    defaults: {group: source.toolkit.fluxcd.io, kind: HelmRepository}
    kinds:
    - {group: source.toolkit.fluxcd.io, kind: GitRepository}
    - {group: source.toolkit.fluxcd.io, kind: Bucket}
  - name: source
    role: Parent
    path: spec.chartRef
    defaults: {group: source.toolkit.fluxcd.io, kind: OCIRepository}
    kinds:
    - {group: source.toolkit.fluxcd.io, kind: HelmChart}
    - {group: source.toolkit.fluxcd.io, kind: ExternalArtifact}
  - name: dependsOn
    role: Advisory
    path: spec.dependsOn[]
    defaults: {group: helm.toolkit.fluxcd.io, kind: HelmRelease}
