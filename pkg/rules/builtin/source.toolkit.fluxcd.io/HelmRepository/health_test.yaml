base: &base
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: HelmRepository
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
- name: an OCI repository never gets conditions
  healthStatus: {status: Healthy, message: an OCI repository reports no status}
  object:
    <<: *base
    spec: {type: oci}
    status: {observedGeneration: -1}
