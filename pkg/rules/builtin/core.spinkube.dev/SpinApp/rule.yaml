apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: spinapp.core.spinkube.dev}
spec:
  target: {group: core.spinkube.dev, kind: SpinApp}
  ignoreChanges: [spec.replicas]
  references:
  - name: executor
    role: Parent
    path: spec.executor
    defaults: {group: core.spinkube.dev, kind: SpinAppExecutor}
