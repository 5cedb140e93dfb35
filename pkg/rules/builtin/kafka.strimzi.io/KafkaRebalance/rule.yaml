apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: kafkarebalance.kafka.strimzi.io}
spec:
  controller:
    workloads:
    - selector: app=strimzi
  target: {group: kafka.strimzi.io, kind: KafkaRebalance}
  references:
  - name: kafka
    optIn: true
    defaults: {group: kafka.strimzi.io, kind: Kafka}
    path: 'metadata.labels["strimzi.io/cluster"]'
