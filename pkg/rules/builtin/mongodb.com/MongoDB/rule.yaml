apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: mongodb.mongodb.com}
spec:
  target: {group: mongodb.com, kind: MongoDB}
  ignoreChanges: [spec.members]
