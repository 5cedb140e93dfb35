apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: kafkauser.kafka.strimzi.io}
spec:
  target: {group: kafka.strimzi.io, kind: KafkaUser}
