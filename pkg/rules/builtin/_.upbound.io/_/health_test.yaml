base: &base
  apiVersion: rds.aws.m.upbound.io/v1beta1
  kind: Instance
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: an update failed
  healthStatus: {status: Degraded, message: no such class, serving: true}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True', reason: Available}, {type: Synced, status: 'False', reason: ReconcileError, message: no such class}]}
- name: an update failed in the background
  healthStatus: {status: Degraded, message: over quota, serving: true}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True', reason: Available}, {type: Synced, status: 'True'}, {type: LastAsyncOperation, status: 'False', reason: AsyncUpdateFailure, message: over quota}]}
- name: creation failed in the background
  healthStatus: {status: Progressing, message: over quota, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: Creating}, {type: Synced, status: 'True'}, {type: LastAsyncOperation, status: 'False', reason: AsyncCreateFailure, message: over quota}]}
