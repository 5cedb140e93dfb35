apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: kafkaconnect.kafka.strimzi.io}
spec:
  controller:
    workloads:
    - selector: app=strimzi
  target: {group: kafka.strimzi.io, kind: KafkaConnect}
  ignoreChanges: [spec.replicas]
