apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: clusterissuer.cert-manager.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=cert-manager,app.kubernetes.io/component=controller
  target: {group: cert-manager.io, kind: ClusterIssuer}
