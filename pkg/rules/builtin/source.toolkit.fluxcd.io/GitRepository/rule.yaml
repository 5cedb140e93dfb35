apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: gitrepository.source.toolkit.fluxcd.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/component=source-controller
  target: {group: source.toolkit.fluxcd.io, kind: GitRepository}
  ignoreChanges: [spec.suspend]
