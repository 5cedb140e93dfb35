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
  healthStatus: {status: Degraded, message: gave up, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}, {type: Stalled, status: 'True', message: gave up}]}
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
