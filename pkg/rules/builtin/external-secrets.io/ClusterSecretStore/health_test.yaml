base: &base
  apiVersion: external-secrets.io/v1
  kind: ClusterSecretStore
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: usable although it cannot be validated
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True', reason: ValidationUnknown, message: not validated}]}
- name: a bad provider
  healthStatus: {status: Progressing, message: login refused, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: InvalidProviderConfig, message: login refused}]}
