apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: beat.beat.k8s.elastic.co}
spec:
  controller:
    workloads:
    - selector: control-plane=elastic-operator
    - selector: app.kubernetes.io/name in (elastic-operator,eck-operator)
  target: {group: beat.k8s.elastic.co, kind: Beat}
