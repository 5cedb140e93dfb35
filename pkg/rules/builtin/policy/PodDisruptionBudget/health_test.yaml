base: &base
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: room to spare
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {observedGeneration: 1, currentHealthy: 3, desiredHealthy: 2, conditions: [{type: DisruptionAllowed, status: 'True'}]}
- name: exactly at its budget
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      currentHealthy: 2
      desiredHealthy: 2
      conditions:
      - {type: DisruptionAllowed, status: 'False', reason: InsufficientPods, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: below its budget
  healthStatus:
    status: Progressing
    message: 1 of the 2 pods that it needs are healthy
    degradedAfter: 10m
    serving: true
    waiting: true
    sinceStatusWrite: true
    explainedBy: [workload]
    since: '2026-03-01T10:00:00Z'
  object:
    <<: *base
    status:
      observedGeneration: 1
      currentHealthy: 1
      desiredHealthy: 2
      conditions:
      - {type: DisruptionAllowed, status: 'False', reason: InsufficientPods, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: no healthy pod
  healthStatus: {status: Progressing, message: 0 of the 2 pods that it needs are healthy, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      currentHealthy: 0
      desiredHealthy: 2
      conditions:
      - {type: DisruptionAllowed, status: 'False', reason: InsufficientPods, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: its controller cannot count
  healthStatus: {status: Degraded, message: no scale subresource, serving: true}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions: [{type: DisruptionAllowed, status: 'False', reason: SyncFailed, message: no scale subresource}]
