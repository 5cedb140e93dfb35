apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: node}
spec:
  target: {kind: Node}
  # The control plane taints a node that fails, which is no sign that it was repaired.
  ignoreChanges: [spec.unschedulable, spec.taints]
