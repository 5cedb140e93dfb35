base: &base
  apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: x, generation: 1}

tests:
- name: no endpoints
  healthStatus: {status: Progressing, message: it has no endpoints, degradedAfter: '', provisional: true, idle: true, outage: true}
  object:
    <<: *base
    endpoints: null
- name: one is ready
  healthStatus: {status: Healthy, provisional: false, idle: false, outage: false}
  object:
    <<: *base
    endpoints: [{conditions: {ready: false}}, {conditions: {ready: true}}]
- name: unstated means ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    endpoints: [{conditions: {}}]
- name: none is ready
  healthStatus:
    status: Progressing
    message: none of its 2 endpoints is ready
    degradedAfter: 10m
    serving: false
    waiting: true
    idle: true
    outage: true
    explainedBy: [workload]
    since: '2026-03-01T10:00:00Z'
    provisional: false
  object:
    <<: *base
    metadata: {name: x, generation: 1, annotations: {endpoints.kubernetes.io/last-change-trigger-time: '2026-03-01T10:00:00Z'}}
    endpoints: [{conditions: {ready: false}}, {conditions: {ready: false}}]
- name: a terminating one still serves
  healthStatus: {status: Progressing, message: its only endpoint is not ready, degradedAfter: 10m, serving: true}
  object:
    <<: *base
    endpoints: [{conditions: {ready: false, serving: true, terminating: true}}]
