base: &base
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: healthy
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      phase: Cluster in healthy state
      readyInstances: 3
      conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}]
- name: starting
  healthStatus: {status: Progressing, message: Setting up primary, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Setting up primary, readyInstances: 0}
- name: a switchover is routine
  healthStatus: {status: Progressing, message: Switchover in progress, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Switchover in progress, readyInstances: 3}
- name: a change of settings is routine
  healthStatus: {status: Progressing, message: Applying configuration, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Applying configuration, readyInstances: 3}
- name: failing over
  healthStatus: {status: Degraded, message: Failing over, serving: false}
  object:
    <<: *base
    status: {phase: Failing over, readyInstances: 2}
- name: no instance is ready
  healthStatus: {status: Progressing, message: Waiting for the instances to become active, waiting: true, sinceStatusWrite: true, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status: {phase: Waiting for the instances to become active, readyInstances: 0}
- name: unrecoverable
  healthStatus: {status: Degraded, message: Cluster is unrecoverable and needs manual intervention, serving: false}
  object:
    <<: *base
    status: {phase: Cluster is unrecoverable and needs manual intervention, readyInstances: 0}
- name: stuck, but running
  healthStatus: {status: Degraded, message: Cluster has incomplete or invalid image catalog, serving: true}
  object:
    <<: *base
    status: {phase: Cluster has incomplete or invalid image catalog, readyInstances: 3}
- name: the reason is quoted
  healthStatus: {status: Degraded, message: 'Unable to create required cluster objects: over quota', serving: false}
  object:
    <<: *base
    status: {phase: Unable to create required cluster objects, phaseReason: over quota}
- name: hibernated
  healthStatus: {status: Suspended, message: it is hibernated}
  object:
    <<: *base
    status: {phase: Cluster in healthy state, conditions: [{type: cnpg.io/hibernation, status: 'True'}]}
- name: reconciliation is off
  healthStatus: {status: Suspended, message: reconciliation is disabled}
  object:
    <<: *base
    metadata: {name: x, generation: 1, annotations: {cnpg.io/reconciliationLoop: disabled}}
- name: a replica's job failed
  healthStatus: {status: Degraded, message: Cluster is unrecoverable, serving: true}
  object:
    <<: *base
    status: {phase: Cluster is unrecoverable, readyInstances: 1, currentPrimary: x-1, instancesStatus: {healthy: [x-1]}}
- name: the primary's disk is full
  healthStatus: {status: Degraded, message: Not enough disk space, serving: false}
  object:
    <<: *base
    status: {phase: Not enough disk space, readyInstances: 1, currentPrimary: x-1, instancesStatus: {healthy: [x-2]}}
- name: called healthy with no instance ready
  healthStatus: {status: Progressing, message: no instance is ready, degradedAfter: 10m}
  object:
    <<: *base
    status: {phase: Cluster in healthy state, instances: 3}
