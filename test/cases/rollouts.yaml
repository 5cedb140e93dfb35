# Model-written cases: depends-on, gates and their requirements, and what is never denied.
fixtures:
  conditions:
  - &available {type: Available, status: "True", lastTransitionTime: "ago:48h"}
  - &finished {<<: *available, type: Progressing, reason: NewReplicaSetAvailable, lastUpdateTime: "ago:2h"}
  - &unavailable {type: Available, status: "False", message: no pod is available, lastTransitionTime: "ago:30m"}
  - &refused {type: Accepted, status: "False", reason: InvalidParameters, message: address pool is gone, lastTransitionTime: "ago:15m"}
  statuses:
  - &up {observedGeneration: 1, replicas: 2, updatedReplicas: 2, availableReplicas: 2, conditions: [*available, *finished]}
  - &down {observedGeneration: 1, replicas: 2, updatedReplicas: 2, unavailableReplicas: 2, conditions: [*unavailable, *finished]}
  specs:
  - &first {replicas: 2, selector: {matchLabels: &labels {app: api}}, template: {metadata: {labels: *labels}, spec: &pod {containers: [{name: app, image: "app:1"}]}}}
  - &second {<<: *first, template: {metadata: {labels: *labels}, spec: {containers: [{name: app, image: "app:2"}]}}}
  deployments:
  - &api {apiVersion: apps/v1, kind: Deployment, metadata: &apiName {name: api, namespace: shop}, spec: *first}
  - &dependent {<<: *api, metadata: &onDB {<<: *apiName, annotations: {healthgate.dev/depends-on: deployment.apps/db}}}
  - &running {<<: *dependent, metadata: {<<: *onDB, generation: 1, uid: api-uid}, status: *up}
  - &rollout {<<: *dependent, spec: *second}
  - &deadDB {<<: *api, metadata: &dbName {name: db, namespace: shop, generation: 1}, status: *down}
  - &staging {<<: *api, metadata: {name: api, namespace: staging, generation: 1}, status: *up}
  gates:
  - &gate {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: g}}
  - &needsDB {<<: *gate, spec: &needsDBSpec {match: &deployments {kinds: [{group: apps, kind: Deployment}]}, requires: [{group: apps, kind: Deployment, name: db}]}}
  - &soak
    <<: *gate
    spec:
      match: {<<: *deployments, namespaceSelector: &prod {matchLabels: {env: prod}}}
      requires: [{group: apps, kind: Deployment, namespace: staging, nameExpression: object.metadata.name, healthyFor: 30m}]
  - &sameImages
    <<: *gate
    spec: {match: *deployments, requires: [{group: apps, kind: Deployment, namespace: staging, nameExpression: object.metadata.name, sameImages: true}]}
  - &quorum {<<: *gate, spec: {match: *deployments, requires: [{kind: Node, selector: {matchLabels: &web {pool: web}}, minHealthy: 75%}]}}
  shop: &shop {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {env: prod}}}
  nodes:
  - &a {apiVersion: v1, kind: Node, metadata: {name: a, labels: *web}, status: {conditions: [{<<: *available, type: Ready}]}}
  - &b {<<: *a, metadata: {name: b, labels: *web}}
  - &c {<<: *a, metadata: {name: c, labels: *web}}
  - &deadD {<<: *a, metadata: {name: d, labels: *web}, status: {conditions: [{<<: *unavailable, type: Ready}]}}
  route: &route {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web, namespace: shop}, spec: {parentRefs: [{name: edge}]}}
  brokenGateway: &brokenGateway
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: shop}
    spec: {gatewayClassName: std, listeners: [{name: http, port: 80}]}
    status: {conditions: [*refused]}

cases:
# depends-on
- name: a rollout waits for its dependency
  expect: {decision: Deny, says: [db, no pod is available]}
  apply: *rollout
  state: [*deadDB, *running]
- name: it goes through once the dependency is back
  expect: {decision: Allow}
  apply: *rollout
  state: [{<<: *deadDB, status: *up}, *running]
- name: a dependency that still serves after a failed rollout only warns
  expect: {decision: Warn}
  apply: *rollout
  state: [{<<: *deadDB, status: {<<: *up, conditions: [*available, {<<: *finished, status: "False", reason: ProgressDeadlineExceeded}]}}]
- name: the annotation takes short names, namespaces and blanks
  expect: {decision: Deny, says: [db]}
  apply: {<<: *api, metadata: {<<: *apiName, annotations: {healthgate.dev/depends-on: " staging/deployments.apps/api , ,deploy/db,"}}}
  state: [*deadDB, *staging]
- name: kpt's annotation counts
  expect: {decision: Deny}
  apply: {<<: *api, metadata: {<<: *apiName, annotations: {config.kubernetes.io/depends-on: apps/namespaces/shop/Deployment/db}}}
  state: [*deadDB]
- name: a malformed annotation only warns
  expect: {decision: Warn}
  apply: {<<: *api, metadata: {<<: *apiName, annotations: {healthgate.dev/depends-on: db}}}
  state: [*deadDB]
- name: only direct prerequisites are judged
  expect: {decision: Allow}
  apply: *rollout
  state:
  - {<<: *deadDB, metadata: {<<: *dbName, annotations: {healthgate.dev/depends-on: deployment.apps/disk}}, status: *up}
  - {<<: *deadDB, metadata: {<<: *dbName, name: disk}}

# Never denied
- name: scaling is not a rollout
  expect: {decision: Allow}
  apply: {<<: *dependent, spec: {<<: *first, replicas: 5}}
  state: [*deadDB, *running]
- name: nor is pausing
  expect: {decision: Allow}
  apply: {<<: *dependent, spec: {<<: *first, paused: true}}
  state: [*deadDB, *running]
- name: a restart only warns
  expect: {decision: Warn}
  apply:
    <<: *dependent
    spec: {<<: *first, template: {metadata: {labels: *labels, annotations: {kubectl.kubernetes.io/restartedAt: "ago:1s"}}, spec: *pod}}
  state: [*deadDB, *running]
- name: a rollback only warns
  expect: {decision: Warn}
  apply: *dependent
  state:
  - *deadDB
  - {<<: *running, spec: *second}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: api-1
      namespace: shop
      labels: &hashed {app: api, pod-template-hash: abc}
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, uid: api-uid, controller: true}]
    spec: {template: {metadata: {labels: *hashed}, spec: *pod}}
- name: an object being deleted may change
  expect: {decision: Allow}
  apply: {<<: *rollout, metadata: &deleting {<<: *onDB, deletionTimestamp: "ago:1m"}}
  state: [*deadDB, {<<: *running, metadata: *deleting}]
- name: kube-system is never gated
  expect: {decision: Allow}
  apply: {<<: *rollout, metadata: {<<: *onDB, namespace: kube-system}}
  state: [{<<: *deadDB, metadata: {<<: *dbName, namespace: kube-system}}]
- name: two broken services that need each other can be repaired
  expect: {decision: Warn}
  apply: *rollout
  state: [{<<: *deadDB, metadata: {<<: *dbName, annotations: {healthgate.dev/depends-on: deployment.apps/api}}}, {<<: *running, status: *down}]
- name: so can a longer cycle
  expect: {decision: Warn}
  apply: *rollout
  state:
  - {<<: *deadDB, metadata: {<<: *dbName, annotations: {healthgate.dev/depends-on: deployment.apps/auth}}}
  - {<<: *deadDB, metadata: {<<: *dbName, name: auth, annotations: {healthgate.dev/depends-on: deployment.apps/api}}}
  - *running
- name: so can a cycle through a gate
  expect: {decision: Warn}
  apply: {<<: *api, spec: *second}
  state: [*needsDB, *api, {<<: *deadDB, metadata: {<<: *dbName, annotations: {healthgate.dev/depends-on: deployment.apps/api}}}]
- name: a required object's own health never gates it
  expect: {decision: Allow}
  apply: {<<: *api, metadata: *dbName, spec: *second}
  state: [*needsDB, *deadDB]
- name: an unhealthy member of a quorum can be repaired
  expect: {decision: Warn}
  apply: {<<: *api, metadata: &member {<<: *dbName, labels: *web}, spec: *second}
  state:
  - {<<: *gate, spec: {match: *deployments, requires: [{group: apps, kind: Deployment, selector: {matchLabels: *web}, minHealthy: 2}]}}
  - {<<: *deadDB, metadata: *member}
  - {<<: *deadDB, metadata: {<<: *member, name: other}}
- name: an expired override opens nothing
  expect: {decision: Deny}
  apply: *rollout
  state: [*deadDB, {<<: *shop, metadata: {name: shop, annotations: {healthgate.dev/override: "2020-01-01T00:00:00Z incident"}}}]

# Requirements
- {name: staging has soaked, expect: {decision: Allow}, apply: *api, state: [*shop, *soak, *staging]}
- name: a new rollout in staging restarts the soak
  expect: {decision: Deny, says: [30m]}
  apply: *api
  state: [*shop, *soak, {<<: *staging, status: {<<: *up, conditions: [*available, {<<: *finished, lastUpdateTime: "ago:5m"}]}}]
- {name: a strict requirement denies for a missing object, expect: {decision: Deny}, apply: *api, state: [*shop, *soak]}
- {name: a plain requirement only warns for one, expect: {decision: Warn, says: [Missing]}, apply: *api, state: [*needsDB]}
- name: a namespace without the label is not gated
  expect: {decision: Allow}
  apply: *api
  state: [{<<: *shop, metadata: {name: shop}}, *soak]
- {name: staging runs the same images, expect: {decision: Allow}, apply: *api, state: [*sameImages, *staging]}
- name: staging is healthy, but on another image
  expect: {decision: Deny, says: ["app:2"]}
  apply: {<<: *api, spec: *second}
  state: [*sameImages, *staging]
- name: too few healthy nodes
  expect: {decision: Deny}
  apply: *api
  state: [*quorum, *a, *b, {<<: *deadD, metadata: {name: c, labels: *web}}, *deadD]
- {name: a quorum that is met is silent, expect: {decision: Allow}, apply: *api, state: [*quorum, *a, *b, *c, *deadD]}
- {name: percentages round up, expect: {decision: Deny}, apply: *api, state: [*quorum, *a, *b, *deadD]}
- {name: an empty selection falls short, expect: {decision: Deny}, apply: *api, state: [*quorum]}
- name: what could not be judged never denies
  expect: {decision: Warn, says: [Unknown]}
  apply: *api
  state:
  - *sameImages
  - *staging
  - {apiVersion: healthgate.dev/v1alpha1, kind: HealthRule, metadata: {name: r}, spec: {target: {group: apps, kind: Deployment}, health: {lua: "error('no')"}}}
- name: a gate with requirements judges no references by default
  expect: {decision: Allow}
  apply: *dependent
  state: [*sameImages, *staging, *deadDB]

# Gates
- name: a team gates its own namespace
  expect: {decision: Deny}
  apply: *api
  state: [&teamGate {<<: *needsDB, kind: HealthGate, metadata: {name: db, namespace: shop}}, *deadDB]
- name: and no other
  expect: {decision: Allow}
  apply: {<<: *api, metadata: {name: api, namespace: staging}}
  state: [*teamGate, *deadDB]
- name: a match condition leaves canaries out
  expect: {decision: Allow}
  apply: {<<: *api, metadata: {name: api-canary, namespace: shop}}
  state:
  - *deadDB
  - <<: *gate
    spec: {<<: *needsDBSpec, match: {<<: *deployments, conditions: [{name: not-canary, expression: "!object.metadata.name.endsWith('-canary')"}]}}
- name: removing a selected label does not escape the gate
  expect: {decision: Deny}
  apply: {<<: *api, spec: *second}
  state:
  - *deadDB
  - {<<: *api, metadata: {<<: *apiName, labels: *web}}
  - {<<: *gate, spec: {<<: *needsDBSpec, match: {<<: *deployments, objectSelector: {matchLabels: *web}}}}
- name: a young failure is given time
  expect: {decision: Warn}
  apply: *route
  state: [{<<: *gate, spec: {degradedFor: 1h}}, *brokenGateway]
- name: the strictest gate wins
  expect: {decision: Deny, says: [call the platform team]}
  apply: *route
  state: [{<<: *gate, metadata: {name: a}, spec: {actions: {degraded: Warn}}}, {<<: *gate, spec: {message: call the platform team}}, *brokenGateway]
- name: a gate may deny for what is missing
  expect: {decision: Deny}
  apply: *route
  state: [{<<: *gate, spec: {actions: {missing: Deny}}}]
- name: a gate judges only the references that it names
  expect: {decision: Allow}
  apply: *route
  state: [{<<: *gate, spec: {references: [backend]}}, *brokenGateway]
- name: NewReferences lets an attached route change
  expect: {decision: Warn}
  apply: {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: [a.example.com]}}
  state: [&newOnly {<<: *gate, spec: {onUpdate: NewReferences}}, *brokenGateway, *route]
- name: but lets none attach
  expect: {decision: Deny}
  apply: *route
  state: [*newOnly, *brokenGateway, {<<: *route, spec: {}}]
- name: a namespace selector never matches a cluster-scoped object
  expect: {decision: Allow}
  apply: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}
  state:
  - {<<: *gate, spec: {match: {namespaceSelector: *prod}}}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec: {group: example.com, scope: Cluster, names: {plural: widgets, kind: Widget}, versions: [{name: v1, served: true, storage: true}]}
    status: {conditions: [{<<: *refused, type: NamesAccepted}, {<<: *available, type: Established}]}
- name: the root cause is named
  expect: {decision: Deny, says: [parameters are gone]}
  apply: *route
  state:
  - *brokenGateway
  - {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: std}, status: {conditions: [{<<: *refused, message: parameters are gone}]}}
