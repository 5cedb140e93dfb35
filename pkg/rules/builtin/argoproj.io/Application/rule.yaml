apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: application.argoproj.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=argocd-application-controller
  target: {group: argoproj.io, kind: Application}
