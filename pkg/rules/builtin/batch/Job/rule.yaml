apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: job.batch}
spec:
  target: {group: batch, kind: Job}
  podTemplate: spec.template
  ignoreChanges: [spec.parallelism, spec.suspend]
