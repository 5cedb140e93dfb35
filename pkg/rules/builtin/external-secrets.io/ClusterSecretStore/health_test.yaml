base: &base
  apiVersion: external-secrets.io/v1
  kind: ClusterSecretStore
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: Waiting for ClusterSecretStore, degradedAfter: ''}
  object: *base
- name: usable although it cannot be validated
  healthStatus: {status: Healthy, message: not validated}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True', reason: ValidationUnknown, message: not validated}]}
- name: a bad provider
  healthStatus: {status: Degraded, message: login refused, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: InvalidProviderConfig, message: login refused}]}
