apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: rabbitmqcluster.rabbitmq.com}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=rabbitmq-cluster-operator,app.kubernetes.io/component=rabbitmq-operator
  target: {group: rabbitmq.com, kind: RabbitmqCluster}
  ignoreChanges: [spec.replicas]
