base: &base
  apiVersion: kafka.strimzi.io/v1beta2
  kind: Kafka
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}, {type: Warning, status: 'True'}]}
- name: being deployed
  healthStatus: {status: Progressing, message: being deployed, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: NotReady, status: 'True', reason: Creating, message: being deployed}]}
- name: never came up
  healthStatus: {status: Progressing, message: timed out, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: NotReady, status: 'True', reason: TimeoutException, message: timed out}]}
- name: a change failed
  healthStatus: {status: Degraded, message: timed out, serving: true}
  object:
    <<: *base
    status: {clusterId: abc, conditions: [{type: NotReady, status: 'True', reason: TimeoutException, message: timed out}]}
- name: paused
  healthStatus: {status: Suspended, message: reconciliation is paused}
  object:
    <<: *base
    status: {conditions: [{type: ReconciliationPaused, status: 'True'}]}
