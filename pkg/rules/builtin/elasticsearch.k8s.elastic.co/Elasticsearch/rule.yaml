apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: elasticsearch.elasticsearch.k8s.elastic.co}
spec:
  target: {group: elasticsearch.k8s.elastic.co, kind: Elasticsearch}
