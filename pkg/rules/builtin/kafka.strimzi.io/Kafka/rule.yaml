apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: kafka.kafka.strimzi.io}
spec:
  controller:
    workloads:
    - selector: app=strimzi
  target: {group: kafka.strimzi.io, kind: Kafka}
