apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: rabbitmqcluster.rabbitmq.com}
spec:
  target: {group: rabbitmq.com, kind: RabbitmqCluster}
  ignoreChanges: [spec.replicas]
