base: &base
  apiVersion: gateway.networking.k8s.io/v1
  kind: ListenerSet
  metadata: {name: x, generation: 1}
  spec:
    listeners: [{name: http, port: 80}, {name: https, port: 443, hostname: a.example.com, tls: {certificateRefs: [{name: a}]}}]

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: programmed
  healthStatus: {status: Healthy, parts: [{name: http, status: Healthy}, {name: https, status: Healthy}]}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: not allowed by its Gateway
  healthStatus:
    status: Degraded
    message: Accepted is False (NotAllowed)
    serving: false
    parts:
    - {name: http, status: Degraded, message: Accepted is False (NotAllowed), serving: false}
    - {name: https, status: Degraded, message: Accepted is False (NotAllowed), serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: 'False', reason: NotAllowed}]}
- name: its Gateway is refused
  healthStatus:
    status: Degraded
    message: Accepted is False (ParentNotAccepted)
    serving: false
    parts:
    - {name: http, status: Degraded, message: Accepted is False (ParentNotAccepted), serving: false}
    - {name: https, status: Degraded, message: Accepted is False (ParentNotAccepted), serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: 'False', reason: ParentNotAccepted}]}
- name: its Gateway is not programmed
  healthStatus:
    status: Progressing
    message: Programmed is False (ParentNotProgrammed)
    degradedAfter: ''
    parts:
    - {name: http, status: Progressing, message: Programmed is False (ParentNotProgrammed), degradedAfter: ''}
    - {name: https, status: Progressing, message: Programmed is False (ParentNotProgrammed), degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'False', reason: ParentNotProgrammed}]}
