base: &base
  apiVersion: gateway.networking.k8s.io/v1
  kind: GRPCRoute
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
