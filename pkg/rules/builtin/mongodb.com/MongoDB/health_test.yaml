base: &base
  apiVersion: mongodb.com/v1
  kind: MongoDB
  metadata: {name: x, generation: 1}

tests:
- name: never ran
  healthStatus: {status: Progressing, message: no such Secret, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {phase: Failed, message: no such Secret, version: ''}
- name: a change failed
  healthStatus: {status: Degraded, message: no such Secret, serving: true}
  object:
    <<: *base
    status: {phase: Failed, message: no such Secret, version: 8.0.4}
- name: running
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status: {phase: Running, lastTransition: '2026-03-01T10:00:00Z'}
