apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: logstash.logstash.k8s.elastic.co}
spec:
  target: {group: logstash.k8s.elastic.co, kind: Logstash}
  ignoreChanges: [spec.count]
