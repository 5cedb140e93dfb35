apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: perconapgcluster.pgv2.percona.com}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=pg-operator
  target: {group: pgv2.percona.com, kind: PerconaPGCluster}
  ignoreChanges: [spec.pause]
