apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: kafkatopic.kafka.strimzi.io}
spec:
  target: {group: kafka.strimzi.io, kind: KafkaTopic}
