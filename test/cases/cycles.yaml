# Model-written cases: which gates close a cycle, and which references are new.
fixtures:
  workloads:
  - &api
    apiVersion: apps/v1
    kind: Deployment
    metadata: &apiName {name: api, namespace: shop, labels: {app: api}, generation: 1}
    spec: {replicas: 1, template: {spec: {containers: [{name: app, image: "app:1"}]}}}
    status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded, lastTransitionTime: "ago:30m"}]}
  - &db {<<: *api, metadata: {<<: *apiName, name: db, labels: {app: db}}}
  - &rollout {<<: *api, spec: {replicas: 1, template: {spec: {containers: [{name: app, image: "app:2"}]}}}}
  gates:
  - &needsDB
    apiVersion: healthgate.dev/v1alpha1
    kind: ClusterHealthGate
    metadata: {name: needs-db}
    spec: {match: {kinds: &deployments [{group: apps, kind: Deployment}], objectSelector: {matchLabels: {app: api}}}, requires: [{group: apps, kind: Deployment, name: db}]}
  - &needsAPI
    <<: *needsDB
    metadata: {name: needs-api}
    spec: &back {match: &onDB {kinds: *deployments, objectSelector: {matchLabels: {app: db}}}, requires: [{group: apps, kind: Deployment, name: api}]}
  - &newOnly {<<: *needsDB, spec: {onUpdate: NewReferences}}
  routes:
  - &route {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web, namespace: shop}, spec: {parentRefs: [{name: edge}], hostnames: [good.example.com]}}
  - &onBad {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: [bad.example.com]}}
  - &edge
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: shop}
    spec:
      listeners:
      - {name: good, port: 80, protocol: HTTP, hostname: good.example.com}
      - {name: bad, port: 80, protocol: HTTP, hostname: bad.example.com}
    status:
      conditions: &fine [&accepted {type: Accepted, status: "True", reason: Accepted, lastTransitionTime: "ago:48h"}, {<<: *accepted, type: Programmed, reason: Programmed}]
      listeners: [{name: good, conditions: *fine}, {name: bad, conditions: [{<<: *accepted, status: "False", reason: PortUnavailable}]}]
cases:
- name: two gates that deny make a cycle
  expect: {decision: Warn, says: [depends on this object in turn]}
  apply: *rollout
  state: [*api, *db, *needsDB, *needsAPI]
- name: a gate that audits closes none
  expect: {decision: Deny}
  apply: *rollout
  state: [*api, *db, *needsDB, {<<: *needsAPI, spec: {<<: *back, actions: {degraded: Audit}}}]
- name: nor does a team's gate that allows everything
  expect: {decision: Deny}
  apply: *rollout
  state:
  - *api
  - *db
  - *needsDB
  - <<: *needsAPI
    kind: HealthGate
    metadata: {name: lenient, namespace: shop}
    spec: {<<: *back, actions: {degraded: Allow, impaired: Allow, progressing: Allow, suspended: Allow, missing: Allow, unknown: Allow}}
- name: nor one that does not compile
  expect: {decision: Deny}
  apply: *rollout
  state: [*api, *db, *needsDB, {<<: *needsAPI, spec: {<<: *back, match: {<<: *onDB, conditions: [{name: typo, expression: "object."}]}}}]
- name: nor one that lets every update pass
  expect: {decision: Deny}
  apply: *rollout
  state: [*api, *db, *needsDB, {<<: *needsAPI, spec: {<<: *back, onUpdate: NewReferences}}]
- name: moving to a broken listener by hostname is a new reference
  expect: {decision: Deny, says: ['listener "bad"']}
  apply: *onBad
  state: [*newOnly, *edge, *route]
- name: naming the broken listener that the hostname already selected is not
  expect: {decision: Warn, says: [already relied]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge, sectionName: bad}], hostnames: [bad.example.com]}}
  state: [*newOnly, *edge, *onBad]
- name: nor is dropping one of two hostnames
  expect: {decision: Warn, says: [already relied]}
  apply: *onBad
  state: [*newOnly, *edge, {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: [good.example.com, bad.example.com]}}]
- name: a cycle leads through a Service to the workload that it selects
  expect: {decision: Warn, says: [depends on this object in turn]}
  apply: {<<: *rollout, metadata: {<<: *apiName, annotations: {healthgate.dev/depends-on: service/db}}}
  state:
  - *api
  - {apiVersion: v1, kind: Service, metadata: {name: db, namespace: shop, creationTimestamp: "ago:1h"}, spec: {selector: {app: db}}}
  - {<<: *db, metadata: {name: db, namespace: shop, annotations: {healthgate.dev/depends-on: deploy/api}}, spec: {template: {metadata: {labels: {app: db}}}}}
