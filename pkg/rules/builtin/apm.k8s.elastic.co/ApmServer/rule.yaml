apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: apmserver.apm.k8s.elastic.co}
spec:
  controller:
    workloads:
    - selector: control-plane=elastic-operator
    - selector: app.kubernetes.io/name in (elastic-operator,eck-operator)
  target: {group: apm.k8s.elastic.co, kind: ApmServer}
  ignoreChanges: [spec.count]
