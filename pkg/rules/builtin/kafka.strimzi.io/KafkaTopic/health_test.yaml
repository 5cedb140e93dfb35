base: &base
  apiVersion: kafka.strimzi.io/v1beta2
  kind: KafkaTopic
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
  healthStatus: {status: Progressing, message: too few brokers, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: KafkaError, message: too few brokers}]}
- name: a change was refused
  healthStatus: {status: Degraded, message: partitions cannot shrink, serving: true}
  object:
    <<: *base
    status: {topicId: abc, conditions: [{type: Ready, status: 'False', reason: NotSupported, message: partitions cannot shrink}]}
- name: not managed
  healthStatus: {status: Suspended, message: it is not managed}
  object:
    <<: *base
    status: {conditions: [{type: Unmanaged, status: 'True'}]}
