base: &base
  apiVersion: bitnami.com/v1alpha1
  kind: SealedSecret
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: unsealed
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Synced, status: 'True'}]}
- name: no key fits
  healthStatus: {status: Degraded, message: no key, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Synced, status: 'False', message: no key}]}
