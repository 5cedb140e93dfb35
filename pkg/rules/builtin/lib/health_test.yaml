# The generic rule.
base: &base
  apiVersion: example.com/v1
  kind: Thing
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Healthy, message: only its existence was checked, provisional: true}
  object: *base
- name: a status that is text
  healthStatus: {status: Healthy, message: only its existence was checked}
  object:
    <<: *base
    status: Active
- name: conditions that are text
  healthStatus: {status: Healthy, message: only its existence was checked}
  object:
    <<: *base
    status: {conditions: [Ready]}
- name: conditions of other types
  healthStatus: {status: Healthy, message: only its existence was checked}
  object:
    <<: *base
    status: {conditions: [{type: Synced, status: 'False'}]}
- name: ready
  healthStatus: {status: Healthy, provisional: false, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      conditions:
      - {type: Ready, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Available, status: 'False', lastTransitionTime: '2026-03-01T11:00:00Z'}
- name: available
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Available, status: 'True'}]}
- name: unknown
  healthStatus: {status: Progressing, message: Ready is Unknown, degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: Unknown}]}
- name: not ready
  healthStatus: {status: Progressing, message: Ready is False (Creating), degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: Creating}]}
- name: stalled
  healthStatus: {status: Degraded, message: gave up, serving: true, final: true}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}, {type: Stalled, status: 'True', message: gave up}]}
- name: stalled with no sign of service
  healthStatus: {status: Degraded, message: gave up, final: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False'}, {type: Stalled, status: 'True', message: gave up}]}
- name: a step on the way up is a plain wait
  healthStatus: {status: Progressing, message: Ready is False (Provisioning), degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: Provisioning}]}
- name: an error on the way up is not
  healthStatus: {status: Progressing, message: Ready is False (ProvisioningFailed), degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: ProvisioningFailed}]}
- name: nor is an error while readiness is unknown
  healthStatus: {status: Progressing, message: no quota, degradedAfter: '', waiting: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'Unknown'}, {type: Degraded, status: 'True', message: no quota}]}
- name: not ready, with ready pods
  healthStatus: {status: Progressing, message: Ready is False, degradedAfter: 10m, waiting: false, serving: true}
  object:
    <<: *base
    status: {readyReplicas: 2, conditions: [{type: Ready, status: 'False'}]}
- name: not ready, but available
  healthStatus: {status: Progressing, message: Ready is False, degradedAfter: 10m, waiting: false, serving: true}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False'}, {type: Available, status: 'True'}]}
- name: ready, with no ready pod
  healthStatus: {status: Progressing, message: no pod is ready, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {replicas: 2, readyReplicas: 0, conditions: [{type: Ready, status: 'True'}]}
- name: ready, and scaled to zero
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {replicas: 0, readyReplicas: 0, conditions: [{type: Ready, status: 'True'}]}
- name: a composite whose change failed
  healthStatus: {status: Degraded, message: bad patch, serving: true}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True', reason: Available}, {type: Synced, status: 'False', reason: ReconcileError, message: bad patch}]}
- name: a composite that was never composed
  healthStatus: {status: Progressing, message: no Composition, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: no Composition}]}
- name: a paused composite
  healthStatus: {status: Suspended, message: reconciliation is paused}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcilePaused}]}
- name: the newer of two counts
  healthStatus: {status: Progressing, message: broke, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      conditions:
      - {type: Ready, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Ready, status: 'False', message: broke, lastTransitionTime: '2026-03-01T11:00:00Z'}
- name: of two at one time, that of the newer generation
  healthStatus: {status: Progressing, message: broke, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    metadata: {name: x, generation: 10}
    status:
      conditions:
      - {type: Ready, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z', observedGeneration: 9}
      - {type: Ready, status: 'False', message: broke, lastTransitionTime: '2026-03-01T10:00:00Z', observedGeneration: 10}
