base: &base
  apiVersion: core.spinkube.dev/v1alpha1
  kind: SpinAppExecutor
  metadata: {name: x, generation: 1}

tests:
- name: it has no status
  healthStatus: {status: Healthy, message: only its existence was checked}
  object: *base
