base: &base
  apiVersion: cert-manager.io/v1
  kind: Certificate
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
- name: renewing
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}, {type: Issuing, status: 'True', reason: Renewing}]}
- name: just issued
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      lastFailureTime: '2026-03-01T10:00:00Z'
      conditions: [{type: Ready, status: 'True'}, {type: Issuing, status: 'False', reason: Issued}]
- name: Ready lands before Issuing
  healthStatus: {status: Progressing, message: no secret yet, degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: DoesNotExist, message: no secret yet}]}
- name: first issuance
  healthStatus: {status: Progressing, message: no secret yet, degradedAfter: ''}
  object:
    <<: *base
    status:
      conditions: [{type: Ready, status: 'False', reason: DoesNotExist, message: no secret yet}, {type: Issuing, status: 'True'}]
- name: first issuance failed
  healthStatus: {status: Degraded, message: order failed, serving: false, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status:
      lastFailureTime: '2026-03-01T11:00:00Z'
      conditions:
      - {type: Ready, status: 'False', reason: DoesNotExist, message: no secret yet}
      - {type: Issuing, status: 'False', reason: Failed, message: order failed, lastTransitionTime: '2026-03-01T11:00:00Z'}
- name: trying again
  healthStatus: {status: Progressing, message: no secret yet, degradedAfter: ''}
  object:
    <<: *base
    status:
      lastFailureTime: '2026-03-01T11:00:00Z'
      conditions: [{type: Ready, status: 'False', reason: DoesNotExist, message: no secret yet}, {type: Issuing, status: 'True'}]
- name: a renewal failed
  healthStatus: {status: Degraded, message: order failed, serving: true}
  object:
    <<: *base
    status:
      lastFailureTime: '2026-03-01T11:00:00Z'
      conditions:
      - {type: Ready, status: 'True'}
      - {type: Issuing, status: 'False', reason: Failed, message: order failed, lastTransitionTime: '2026-03-01T11:00:00Z'}
- name: expired
  healthStatus: {status: Degraded, message: Ready is False (Expired), serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: Expired}, {type: Issuing, status: 'True'}]}
- name: unready, and nothing is being issued
  healthStatus: {status: Progressing, message: Ready is False (InvalidKeyPair), degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: InvalidKeyPair}]}
- name: a change is being issued while the last certificate serves
  healthStatus: {status: Progressing, message: Ready is False (RequestChanged), degradedAfter: 10m, serving: true}
  object:
    <<: *base
    status:
      notAfter: '2026-06-01T10:00:00Z'
      conditions: [{type: Ready, status: 'False', reason: RequestChanged}, {type: Issuing, status: 'True'}]
