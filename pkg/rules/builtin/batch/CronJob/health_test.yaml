base: &base
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: x, generation: 1}

tests:
- name: never scheduled
  healthStatus: {status: Healthy}
  object: *base
- name: its last run succeeded
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {lastScheduleTime: '2026-03-01T10:00:00Z', lastSuccessfulTime: '2026-03-01T11:00:00Z'}
- name: running
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {lastScheduleTime: '2026-03-01T11:00:00Z', lastSuccessfulTime: '2026-03-01T10:00:00Z', active: [{name: x-1}]}
- name: its last run failed
  healthStatus: {status: Degraded, message: its last run did not succeed, serving: true, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status: {lastScheduleTime: '2026-03-01T11:00:00Z', lastSuccessfulTime: '2026-03-01T10:00:00Z'}
- name: suspended
  healthStatus: {status: Suspended, message: its schedule is suspended}
  object:
    <<: *base
    spec: {suspend: true}
- name: idle before its first success
  healthStatus: {status: Healthy, idle: true}
  object:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: x, generation: 1}
    spec: {}
    status: {}
- name: not idle after a success
  healthStatus: {status: Healthy, idle: false}
  object:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: x, generation: 1}
    spec: {}
    status: {lastScheduleTime: '2026-03-01T10:00:00Z', lastSuccessfulTime: '2026-03-01T10:01:00Z'}
