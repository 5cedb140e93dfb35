apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: perconaservermysql.ps.percona.com}
spec:
  target: {group: ps.percona.com, kind: PerconaServerMySQL}
  ignoreChanges: [spec.pause]
