apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: poddisruptionbudget.policy}
spec:
  target: {group: policy, kind: PodDisruptionBudget}
  podSelector: spec.selector
