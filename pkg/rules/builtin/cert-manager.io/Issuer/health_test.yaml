base: &base
  apiVersion: cert-manager.io/v1
  kind: Issuer
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}]}
- name: its key pair may be on its way
  healthStatus: {status: Progressing, message: no secret, degradedAfter: 10m, serving: false, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      conditions:
      - {type: Ready, status: 'False', reason: ErrGetKeyPair, message: no secret, lastTransitionTime: '2026-03-01T10:00:00Z'}
