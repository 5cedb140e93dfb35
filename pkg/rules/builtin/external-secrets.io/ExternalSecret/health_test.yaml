base: &base
  apiVersion: external-secrets.io/v1
  kind: ExternalSecret
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: synced
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}]}
- name: never synced
  healthStatus: {status: Degraded, message: no such key, serving: false, transient: true, explainedBy: [store]}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: SecretSyncedError, message: no such key}]}
- name: a refresh failed
  healthStatus: {status: Degraded, message: no such key, serving: true}
  object:
    <<: *base
    status:
      syncedResourceVersion: 1-abc
      conditions: [{type: Ready, status: 'False', reason: SecretSyncedError, message: no such key}]
- name: its Secret was deleted with its source
  healthStatus: {status: Degraded, message: deleted, serving: false}
  object:
    <<: *base
    status: {syncedResourceVersion: 1-abc, conditions: [{type: Ready, status: 'True', reason: SecretDeleted, message: deleted}]}
