base: &base
  apiVersion: batch/v1
  kind: Job
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: it has not finished, degradedAfter: ''}
  object: *base
- name: complete
  healthStatus: {status: Healthy, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status: {conditions: [{type: Complete, status: 'True', lastTransitionTime: '2026-03-01T11:00:00Z'}]}
- name: succeeded, with pods still ending
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: SuccessCriteriaMet, status: 'True'}]}
- name: failed
  healthStatus: {status: Degraded, final: true, message: too many retries, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Failed, status: 'True', reason: BackoffLimitExceeded, message: too many retries}]}
- name: failed, with pods still ending
  healthStatus: {status: Degraded, message: FailureTarget is True (DeadlineExceeded), serving: false}
  object:
    <<: *base
    status: {conditions: [{type: FailureTarget, status: 'True', reason: DeadlineExceeded}]}
- name: suspended
  healthStatus: {status: Suspended, message: it is suspended}
  object:
    <<: *base
    spec: {suspend: true}
    status: {conditions: [{type: Suspended, status: 'True'}]}
- name: resumed
  healthStatus: {status: Progressing, message: it has not finished, degradedAfter: '', since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status: {startTime: '2026-03-01T10:00:00Z', conditions: [{type: Suspended, status: 'False'}]}
- name: not idle once complete
  healthStatus: {status: Healthy, idle: false}
  object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: x, generation: 1}
    spec: {}
    status: {ready: 0, conditions: [{type: Complete, status: 'True'}]}
