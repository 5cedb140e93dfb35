apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: beat.beat.k8s.elastic.co}
spec:
  target: {group: beat.k8s.elastic.co, kind: Beat}
