base: &base
  apiVersion: serving.knative.dev/v1beta1
  kind: DomainMapping
  metadata: {name: x, generation: 1}

tests:
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {observedGeneration: 1, conditions: [{type: Ready, status: 'True'}]}
- name: the domain is taken
  healthStatus: {status: Degraded, message: claimed, serving: false}
  object:
    <<: *base
    status: {observedGeneration: 1, conditions: [{type: Ready, status: 'False', reason: DomainAlreadyClaimed, message: claimed}]}
- name: a new target is absent
  healthStatus: {status: Degraded, message: Ready is False (ResolveFailed), serving: true}
  object:
    <<: *base
    status: {observedGeneration: 1, conditions: [{type: Ready, status: 'False', reason: ResolveFailed}, {type: IngressReady, status: 'True'}]}
