# Model-written cases: freezes, and a computed namespace.
fixtures:
- &frozen
  apiVersion: healthgate.dev/v1alpha1
  kind: ClusterHealthGate
  metadata: {name: freeze, generation: 1}
  spec: {freezes: [{reason: stocktaking, until: "in:1h"}]}
- &api
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: shop}
  spec: {replicas: 1, template: {spec: {containers: [{name: app, image: "app:1"}]}}}
- &rollout {<<: *api, spec: {replicas: 1, template: {spec: {containers: [{name: app, image: "app:2"}]}}}}
- &canary
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: web, namespace: shop}
  spec: {rules: [{backendRefs: [{name: stable, port: 80, weight: 90}, {name: canary, port: 80, weight: 10}]}]}
- &advanced {<<: *canary, spec: {rules: [{backendRefs: [{name: stable, port: 80, weight: 50}, {name: canary, port: 80, weight: 50}]}]}}
- &stable {apiVersion: v1, kind: Service, metadata: {name: stable, namespace: shop}, spec: {ports: [{port: 80}]}}
cases:
- name: a freeze denies a rollout, and says why and until when
  expect: {decision: Deny, says: [frozen until, stocktaking]}
  apply: *rollout
  state: [*frozen, *api]
- name: a schedule that leaves no gap denies
  expect: {decision: Deny, says: [until at least]}
  apply: *rollout
  state: [{<<: *frozen, spec: {freezes: [{schedule: "0 0 * * *", duration: 26h, timeZone: Europe/Berlin}]}}, *api]
- name: freezes that are over or yet to come are silent
  expect: {decision: Allow}
  apply: *rollout
  state: [{<<: *frozen, spec: {freezes: [{until: "ago:1s"}, {from: "in:1h", until: "in:2h"}]}}, *api]
- name: scaling is silent in a freeze
  expect: {decision: Allow}
  apply: {<<: *api, spec: {replicas: 5, template: {spec: {containers: [{name: app, image: "app:1"}]}}}}
  state: [*frozen, *api]
- name: a freeze without kinds does not reach a Job
  expect: {decision: Allow}
  apply: {apiVersion: batch/v1, kind: Job, metadata: {name: backup, namespace: shop}, spec: {template: {spec: {containers: [{name: app, image: "app:1"}]}}}}
  state: [*frozen]
- name: a canary may be aborted in a freeze
  expect: {decision: Warn, says: [has the most]}
  apply: {<<: *canary, spec: {rules: [{backendRefs: [{name: stable, port: 80, weight: 100}, {name: canary, port: 80, weight: 0}]}]}}
  state: [*frozen, *canary, *stable]
- name: a canary may not advance in a freeze
  expect: {decision: Deny}
  apply: *advanced
  state: [*frozen, *canary, *stable]
- name: traffic may leave a failing backend in a freeze
  expect: {decision: Warn, says: [away from a failing backend]}
  apply: *advanced
  state: [*frozen, *canary]
- name: a requirement computes its namespace
  expect: {decision: Warn, says: [shop-staging/api is Missing]}
  apply: *rollout
  state:
  - {<<: *frozen, spec: {requires: [{group: apps, kind: Deployment, name: api, namespaceExpression: "object.metadata.namespace + '-staging'"}]}}
