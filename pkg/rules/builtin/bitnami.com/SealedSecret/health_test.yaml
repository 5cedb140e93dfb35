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
- name: an edit does not unseal
  healthStatus: {status: Degraded, message: no key, serving: true}
  object:
    <<: *base
    metadata: {name: x, generation: 2, creationTimestamp: '2026-03-01T10:00:00Z'}
    status: {observedGeneration: 2, conditions: [{type: Synced, status: 'False', message: no key, lastTransitionTime: '2026-03-01T11:00:00Z'}]}
- name: neither it nor its edit unseals
  healthStatus: {status: Degraded, message: no key, serving: false}
  object:
    <<: *base
    metadata: {name: x, generation: 2, creationTimestamp: '2026-03-01T10:00:00Z'}
    status: {observedGeneration: 2, conditions: [{type: Synced, status: 'False', message: no key, lastTransitionTime: '2026-03-01T10:00:00Z'}]}
