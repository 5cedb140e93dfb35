base: &base
  apiVersion: v1
  kind: Secret
  metadata: {name: x}

tests:
- name: it is left to its writer
  healthStatus: {status: Healthy, message: only its existence was checked, provisional: true}
  object: *base
