base: &base
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: GitRepository
  metadata: {name: x, generation: 1}

tests:
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {artifact: {revision: '1'}, conditions: [{type: Ready, status: 'True'}]}
- name: stalled
  healthStatus: {status: Degraded, message: bad address, serving: false}
  object:
    <<: *base
    status:
      conditions:
      - {type: Stalled, status: 'True', reason: URLInvalid, message: bad address}
      - {type: Ready, status: 'False', reason: URLInvalid}
- name: the default of the CRD
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object:
    <<: *base
    status: {observedGeneration: -1}
- name: the first fetch is being retried
  healthStatus: {status: Progressing, message: no route, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      conditions:
      - {type: Reconciling, status: 'True', reason: ProgressingWithRetry}
      - {type: Ready, status: 'False', reason: GitOperationFailed, message: no route}
- name: a later fetch failed
  healthStatus: {status: Degraded, message: no route, serving: true}
  object:
    <<: *base
    status:
      artifact: {revision: '1'}
      conditions:
      - {type: Reconciling, status: 'True', reason: ProgressingWithRetry}
      - {type: Ready, status: 'False', reason: GitOperationFailed, message: no route}
- name: stalled, with an artifact
  healthStatus: {status: Degraded, message: bad address, serving: true}
  object:
    <<: *base
    status:
      artifact: {revision: '1'}
      conditions:
      - {type: Stalled, status: 'True', reason: URLInvalid, message: bad address}
      - {type: Ready, status: 'False', reason: URLInvalid}
- name: suspended
  healthStatus: {status: Suspended, message: reconciliation is suspended}
  object:
    <<: *base
    spec: {suspend: true}
    status:
      conditions:
      - {type: Stalled, status: 'True', reason: URLInvalid, message: bad address}
      - {type: Ready, status: 'False', reason: URLInvalid}
