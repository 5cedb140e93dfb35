apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: perconaservermysql.ps.percona.com}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=ps-operator
  target: {group: ps.percona.com, kind: PerconaServerMySQL}
  ignoreChanges: [spec.pause]
