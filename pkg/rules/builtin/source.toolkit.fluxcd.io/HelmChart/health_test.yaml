base: &base
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: HelmChart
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
- name: its repository is not fetched yet
  healthStatus: {status: Progressing, message: Ready is False (NoSourceArtifact), waiting: true, degradedAfter: 10m}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: NoSourceArtifact}]}
