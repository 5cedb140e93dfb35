apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: apmserver.apm.k8s.elastic.co}
spec:
  target: {group: apm.k8s.elastic.co, kind: ApmServer}
  ignoreChanges: [spec.count]
