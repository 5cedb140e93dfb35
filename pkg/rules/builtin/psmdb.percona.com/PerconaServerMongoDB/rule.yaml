apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: perconaservermongodb.psmdb.percona.com}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=psmdb-operator
  target: {group: psmdb.percona.com, kind: PerconaServerMongoDB}
  ignoreChanges: [spec.pause]
