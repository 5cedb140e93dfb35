base: &base
  apiVersion: kafka.strimzi.io/v1beta2
  kind: KafkaRebalance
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
- name: proposed
  healthStatus: {status: Suspended, message: its proposal awaits approval}
  object:
    <<: *base
    status: {conditions: [{type: ProposalReady, status: 'True'}]}
- name: stopped
  healthStatus: {status: Suspended, message: it was stopped}
  object:
    <<: *base
    status: {conditions: [{type: Stopped, status: 'True'}]}
- name: pending
  healthStatus: {status: Progressing, message: it waits for a proposal, degradedAfter: '', waiting: true}
  object:
    <<: *base
    status: {conditions: [{type: PendingProposal, status: 'True'}]}
- name: under way
  healthStatus: {status: Progressing, message: it is moving partitions, degradedAfter: '', waiting: true}
  object:
    <<: *base
    status: {conditions: [{type: Rebalancing, status: 'True'}]}
- name: failed
  healthStatus: {status: Progressing, message: timed out, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: NotReady, status: 'True', reason: TimeoutException, message: timed out}]}
