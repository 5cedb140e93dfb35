apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: logstash.logstash.k8s.elastic.co}
spec:
  controller:
    workloads:
    - selector: control-plane=elastic-operator
    - selector: app.kubernetes.io/name in (elastic-operator,eck-operator)
  target: {group: logstash.k8s.elastic.co, kind: Logstash}
  ignoreChanges: [spec.count]
