apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: kafkatopic.kafka.strimzi.io}
spec:
  target: {group: kafka.strimzi.io, kind: KafkaTopic}
  references:
  - name: kafka
    optIn: true
    defaults: {group: kafka.strimzi.io, kind: Kafka}
    path: 'metadata.labels["strimzi.io/cluster"]'
