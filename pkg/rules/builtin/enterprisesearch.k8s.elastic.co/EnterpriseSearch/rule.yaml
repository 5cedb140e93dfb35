apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: enterprisesearch.enterprisesearch.k8s.elastic.co}
spec:
  target: {group: enterprisesearch.k8s.elastic.co, kind: EnterpriseSearch}
  ignoreChanges: [spec.count]
