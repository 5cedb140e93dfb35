apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: perconaservermongodb.psmdb.percona.com}
spec:
  target: {group: psmdb.percona.com, kind: PerconaServerMongoDB}
  ignoreChanges: [spec.pause]
