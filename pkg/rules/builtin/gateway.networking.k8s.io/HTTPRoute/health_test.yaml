base: &base
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: x, generation: 1}
  spec: {parentRefs: [{name: a}]}

tests:
- name: accepted
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      parents: [{parentRef: {name: a}, conditions: [{type: Accepted, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}]
- name: refused
  healthStatus: {status: Degraded, message: 'parent "a": not allowed', serving: false}
  object:
    <<: *base
    status:
      parents:
      - parentRef: {name: a}
        conditions:
        - {type: Accepted, status: 'False', reason: NotAllowedByListeners, message: not allowed}
        - {type: ResolvedRefs, status: 'True'}
- name: no status
  healthStatus: {status: Progressing, message: 'parent "a": its controller has not reported on it yet', degradedAfter: ''}
  object: *base
- name: no parent at all
  healthStatus: {status: Progressing, message: no parent has reported on it, degradedAfter: ''}
  object:
    <<: *base
    spec: {}
- name: a parent with no conditions
  healthStatus: {status: Progressing, message: 'parent "a": its controller has not reported on it yet', degradedAfter: ''}
  object:
    <<: *base
    status: {parents: [{parentRef: {name: a}, conditions: []}]}
- name: pending
  healthStatus: {status: Progressing, message: 'parent "a": Accepted is Unknown (Pending)', degradedAfter: ''}
  object:
    <<: *base
    status: {parents: [{parentRef: {name: a}, conditions: [{type: Accepted, status: Unknown, reason: Pending}]}]}
- name: its only backend is unresolved
  healthStatus: {status: Degraded, message: 'parent "a": no service', serving: false, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      parents:
      - parentRef: {name: a}
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: ResolvedRefs, status: 'False', reason: BackendNotFound, message: no service, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: one of two backends is unresolved
  healthStatus: {status: Degraded, message: 'parent "a": no service', serving: true}
  object:
    <<: *base
    spec: {parentRefs: [{name: a}], rules: [{backendRefs: [{name: v1}, {name: v2}]}]}
    status:
      parents:
      - parentRef: {name: a}
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: ResolvedRefs, status: 'False', reason: BackendNotFound, message: no service}
- name: some rules were dropped
  healthStatus: {status: Degraded, message: 'parent "a": dropped rule 2', serving: true}
  object:
    <<: *base
    status:
      parents:
      - parentRef: {name: a}
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: ResolvedRefs, status: 'True'}
        - {type: PartiallyInvalid, status: 'True', reason: UnsupportedValue, message: dropped rule 2}
- name: a controller that adds Programmed is believed
  healthStatus: {status: Progressing, message: 'parent "a": in progress', degradedAfter: ''}
  object:
    <<: *base
    status:
      parents:
      - parentRef: {name: a}
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: ResolvedRefs, status: 'True'}
        - {type: Programmed, status: 'False', message: in progress}
- name: one of two parents refuses
  healthStatus: {status: Degraded, message: 'parent "b": not allowed', serving: true}
  object:
    <<: *base
    spec: {parentRefs: [{name: a}, {name: b}]}
    status:
      parents:
      - {parentRef: {name: a}, conditions: [{type: Accepted, status: 'True'}]}
      - {parentRef: {name: b}, conditions: [{type: Accepted, status: 'False', reason: NotAllowedByListeners, message: not allowed}]}
- name: both parents refuse
  healthStatus: {status: Degraded, message: 'parent "a": not allowed', serving: false}
  object:
    <<: *base
    spec: {parentRefs: [{name: a}, {name: b}]}
    status:
      parents:
      - {parentRef: {name: a}, conditions: [{type: Accepted, status: 'False', reason: NotAllowedByListeners, message: not allowed}]}
      - {parentRef: {name: b}, conditions: [{type: Accepted, status: 'False', reason: NotAllowedByListeners, message: not allowed}]}
- name: a parent has no entry
  healthStatus: {status: Progressing, message: 'parent "b": its controller has not reported on it yet', degradedAfter: ''}
  object:
    <<: *base
    spec: {parentRefs: [{name: a}, {name: b}]}
    status: {parents: [{parentRef: {name: a}, conditions: [{type: Accepted, status: 'True'}]}]}
- name: a current parent does not hide a stale one
  healthStatus:
    status: Progressing
    message: 'parent "b": its controller has not yet reported on generation 2'
    degradedAfter: ''
  object:
    <<: *base
    spec: {parentRefs: [{name: a}, {name: b}]}
    metadata: {name: x, generation: 2}
    status:
      parents:
      - {parentRef: {name: a}, conditions: [{type: Accepted, status: 'True', observedGeneration: 2}]}
      - parentRef: {name: b}
        conditions:
        - {type: Accepted, status: 'False', reason: NotAllowedByListeners, message: not allowed, observedGeneration: 1}
- name: a parent that it has left is ignored
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      parents:
      - {parentRef: {name: b}, conditions: [{type: Accepted, status: 'False', reason: NotAllowedByListeners, message: not allowed}]}
      - {parentRef: {name: a}, conditions: [{type: Accepted, status: 'True'}]}
- name: an older entry of another controller is ignored
  healthStatus: {status: Healthy}
  object:
    <<: *base
    metadata: {name: x, generation: 2}
    status:
      parents:
      - parentRef: {name: a}
        conditions:
        - {type: Accepted, status: 'False', reason: NotAllowedByListeners, message: not allowed, observedGeneration: 1}
      - {parentRef: {name: a}, conditions: [{type: Accepted, status: 'True', observedGeneration: 2}]}
- name: an entry may spell out the defaults
  healthStatus: {status: Healthy}
  object:
    <<: *base
    metadata: {name: x, namespace: shop}
    status:
      parents:
      - parentRef: {group: gateway.networking.k8s.io, kind: Gateway, namespace: shop, name: a, port: 80}
        conditions: [{type: Accepted, status: 'True'}]
- name: a Service of the same name is another parent
  healthStatus: {status: Progressing, message: 'parent "a": its controller has not reported on it yet', degradedAfter: ''}
  object:
    <<: *base
    status: {parents: [{parentRef: {group: '', kind: Service, name: a}, conditions: [{type: Accepted, status: 'True'}]}]}
- name: listeners of one Gateway are told apart
  healthStatus: {status: Healthy}
  object:
    <<: *base
    spec: {parentRefs: [{name: a, sectionName: http}]}
    status:
      parents:
      - parentRef: {name: a, sectionName: https}
        conditions: [{type: Accepted, status: 'False', reason: NotAllowedByListeners, message: not allowed}]
      - {parentRef: {name: a, sectionName: http}, conditions: [{type: Accepted, status: 'True'}]}
- name: a default Gateway took it
  healthStatus: {status: Healthy}
  object:
    <<: *base
    spec: {useDefaultGateways: All}
    status: {parents: [{parentRef: {name: a}, conditions: [{type: Accepted, status: 'True'}]}]}
- name: an unresolved mirror leaves its backend serving
  healthStatus: {status: Degraded, message: 'parent "a": no service', serving: true}
  object:
    <<: *base
    spec: {parentRefs: [{name: a}], rules: [{backendRefs: [{name: web}], filters: [{requestMirror: {backendRef: {name: copy}}}]}]}
    status:
      parents:
      - parentRef: {name: a}
        conditions: [{type: Accepted, status: 'True'}, {type: ResolvedRefs, status: 'False', reason: BackendNotFound, message: no service}]
- name: a failed reload leaves it serving
  healthStatus: {status: Progressing, message: 'parent "a": reload failed', degradedAfter: 10m, serving: true}
  object:
    <<: *base
    spec: {parentRefs: [{name: a}]}
    status: {parents: [{parentRef: {name: a}, conditions: [{type: Accepted, status: 'False', reason: GatewayNotProgrammed, message: reload failed}]}]}
