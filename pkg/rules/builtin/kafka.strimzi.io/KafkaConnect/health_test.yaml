base: &base
  apiVersion: kafka.strimzi.io/v1beta2
  kind: KafkaConnect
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
- name: never came up
  healthStatus: {status: Progressing, message: timed out, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {url: 'http://x:8083', conditions: [{type: NotReady, status: 'True', reason: TimeoutException, message: timed out}]}
- name: a change failed
  healthStatus: {status: Degraded, message: timed out, serving: true}
  object:
    <<: *base
    status: {observedGeneration: 2, conditions: [{type: NotReady, status: 'True', reason: TimeoutException, message: timed out}]}
