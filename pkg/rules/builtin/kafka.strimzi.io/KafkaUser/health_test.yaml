base: &base
  apiVersion: kafka.strimzi.io/v1beta2
  kind: KafkaUser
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
- name: never created
  healthStatus: {status: Progressing, message: timed out, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {observedGeneration: 1, conditions: [{type: NotReady, status: 'True', reason: TimeoutException, message: timed out}]}
- name: its Secret was written
  healthStatus: {status: Degraded, message: timed out, serving: true}
  object:
    <<: *base
    status: {secret: x, conditions: [{type: NotReady, status: 'True', reason: TimeoutException, message: timed out}]}
