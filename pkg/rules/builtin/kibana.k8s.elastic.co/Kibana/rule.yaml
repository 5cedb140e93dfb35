apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: kibana.kibana.k8s.elastic.co}
spec:
  target: {group: kibana.k8s.elastic.co, kind: Kibana}
  ignoreChanges: [spec.count]
