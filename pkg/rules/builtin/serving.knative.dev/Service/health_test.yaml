base: &base
  apiVersion: serving.knative.dev/v1
  kind: Service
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
- name: its route failed too
  healthStatus: {status: Degraded, message: x-2 failed, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      latestCreatedRevisionName: x-2
      latestReadyRevisionName: x-1
      conditions:
      - {type: Ready, status: 'False', reason: RevisionFailed, message: x-2 failed}
      - {type: RoutesReady, status: 'False'}
- name: a mistyped target keeps the last split
  healthStatus: {status: Degraded, message: no such revision, serving: true}
  object:
    <<: *base
    status:
      observedGeneration: 2
      latestCreatedRevisionName: x-00001
      latestReadyRevisionName: x-00001
      traffic: [{revisionName: x-00001, percent: 100}]
      conditions:
      - {type: Ready, status: 'False', reason: RevisionMissing, message: no such revision}
      - {type: ConfigurationsReady, status: 'True'}
      - {type: RoutesReady, status: 'False', reason: RevisionMissing}
