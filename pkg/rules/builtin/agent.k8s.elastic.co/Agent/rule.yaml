apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: agent.agent.k8s.elastic.co}
spec:
  controller:
    workloads:
    - selector: control-plane=elastic-operator
    - selector: app.kubernetes.io/name in (elastic-operator,eck-operator)
  target: {group: agent.k8s.elastic.co, kind: Agent}
