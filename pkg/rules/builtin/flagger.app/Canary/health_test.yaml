base: &base
  apiVersion: flagger.app/v1beta1
  kind: Canary
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: initialized
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {phase: Initialized}
- name: promoted
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status: {phase: Succeeded, conditions: [{type: Promoted, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}]}
- name: waiting for approval
  healthStatus: {status: Progressing, message: its phase is WaitingPromotion, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: WaitingPromotion}
- name: rolled back
  healthStatus: {status: Degraded, message: analysis failed, serving: true}
  object:
    <<: *base
    status: {phase: Failed, conditions: [{type: Promoted, status: 'False', reason: Failed, message: analysis failed}]}
- name: suspended
  healthStatus: {status: Suspended, message: it is suspended}
  object:
    <<: *base
    spec: {suspend: true}
