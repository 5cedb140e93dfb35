apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: agent.agent.k8s.elastic.co}
spec:
  target: {group: agent.k8s.elastic.co, kind: Agent}
