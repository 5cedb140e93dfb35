base: &base
  apiVersion: gateway.networking.k8s.io/v1
  kind: GatewayClass
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: accepted
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}]}
- name: no controller claims it
  healthStatus: {status: Progressing, message: waiting, degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: Unknown, reason: Pending, message: waiting}]}
- name: refused
  healthStatus: {status: Degraded, message: no such parameters, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: 'False', reason: InvalidParameters, message: no such parameters}]}
- name: accepted on a best effort
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      conditions: [{type: Accepted, status: 'True'}, {type: SupportedVersion, status: 'False', reason: UnsupportedVersion}]
- name: of two conditions the newer counts
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      conditions:
      - {type: Accepted, status: 'True', lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Accepted, status: 'False', reason: Unsupported, lastTransitionTime: '2026-03-01T10:00:00Z'}
