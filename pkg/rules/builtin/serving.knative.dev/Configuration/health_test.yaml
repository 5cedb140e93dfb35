base: &base
  apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata: {name: x, generation: 1}

tests:
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {observedGeneration: 1, conditions: [{type: Ready, status: 'True'}]}
- name: no revision was ever ready
  healthStatus: {status: Degraded, message: x-2 failed, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      latestCreatedRevisionName: x-2
      conditions: [{type: Ready, status: 'False', reason: RevisionFailed, message: x-2 failed}]
- name: an older revision serves
  healthStatus: {status: Degraded, message: x-2 failed, serving: true}
  object:
    <<: *base
    status:
      observedGeneration: 1
      latestCreatedRevisionName: x-2
      latestReadyRevisionName: x-1
      conditions: [{type: Ready, status: 'False', reason: RevisionFailed, message: x-2 failed}]
- name: the ready revision is the one that failed
  healthStatus: {status: Degraded, message: x-2 failed, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      latestCreatedRevisionName: x-2
      latestReadyRevisionName: x-2
      conditions: [{type: Ready, status: 'False', reason: RevisionFailed, message: x-2 failed}]
- name: the next revision could not be created
  healthStatus: {status: Degraded, message: over quota, serving: true}
  object:
    <<: *base
    status:
      observedGeneration: 2
      latestCreatedRevisionName: x-00001
      latestReadyRevisionName: x-00001
      conditions: [{type: Ready, status: 'False', reason: RevisionFailed, message: over quota}]
