apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: mongodbcommunity.mongodbcommunity.mongodb.com}
spec:
  target: {group: mongodbcommunity.mongodb.com, kind: MongoDBCommunity}
  ignoreChanges: [spec.members]
