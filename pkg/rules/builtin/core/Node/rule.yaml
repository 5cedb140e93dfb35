apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: node}
spec:
  target: {kind: Node}
  ignoreChanges: [spec.unschedulable]
