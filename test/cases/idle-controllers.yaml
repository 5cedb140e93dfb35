# Model-written cases: the workloads that reconcile a kind, with and without a ready pod.
fixtures:
  objects:
  - &ok {type: Accepted, status: "True", reason: Accepted, lastTransitionTime: "ago:40h", observedGeneration: 1}
  - &class {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: edge, generation: 1}, spec: {controllerName: traefik.io/gateway-controller}, status: {conditions: [*ok]}}
  - &gateway
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: shop, generation: 1, creationTimestamp: "ago:48h"}
    spec: {gatewayClassName: edge, listeners: [{name: http, port: 80, protocol: HTTP}]}
    status: {conditions: [*ok, {<<: *ok, type: Programmed}]}
  - &route {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web, namespace: shop}, spec: {parentRefs: [{name: edge}]}}
  - &named {name: traefik, namespace: infra, generation: 1, creationTimestamp: "ago:48h", labels: {app.kubernetes.io/name: traefik}}
  - &stopped {apiVersion: apps/v1, kind: Deployment, metadata: *named, spec: {replicas: 0}, status: {observedGeneration: 1}}
  - &running {<<: *stopped, spec: {replicas: 1}, status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}}
  - &unavailable {type: Available, status: "False", reason: MinimumReplicasUnavailable, lastTransitionTime: "ago:1h"}
  - &podless {observedGeneration: 1, replicas: 1, updatedReplicas: 1, unavailableReplicas: 1, conditions: [*unavailable]}
  - &gate {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: strict}, spec: {actions: {degraded: Deny}}}
  - &database {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db, namespace: shop}, spec: {instances: 1}}
  - &operator {<<: *stopped, metadata: {<<: *named, name: cnpg, labels: {app.kubernetes.io/name: cloudnative-pg}}}
  - &rule {apiVersion: healthgate.dev/v1alpha1, kind: HealthRule, metadata: {name: own}}
cases:
- name: a route warns of a controller that is scaled to zero
  expect: {decision: Warn, says: [infra/traefik, no ready pod]}
  apply: *route
  state: [*class, *gateway, *stopped]
- name: a Gateway warns of a controller whose pods are not ready
  expect: {decision: Warn, says: [infra/traefik]}
  apply: {<<: *gateway, metadata: {name: second, namespace: shop}, status: {}}
  state: [*class, {<<: *running, status: *podless}]
- name: a controller that is not found is silent
  expect: {decision: Allow}
  apply: *route
  state: [*class, *gateway]
- name: the controller of another class is silent
  expect: {decision: Allow}
  apply: *route
  state: [{<<: *class, spec: {controllerName: istio.io/gateway-controller}}, *gateway, *stopped]
- name: a look-alike is silent while the real controller is ready
  expect: {decision: Allow}
  apply: *route
  state: [*class, *gateway, *running, {<<: *stopped, metadata: {<<: *named, namespace: a-tenant}}]
- name: a ready DaemonSet counts beside a stopped Deployment
  expect: {decision: Allow}
  apply: *route
  state: [*class, *gateway, *stopped, {apiVersion: apps/v1, kind: DaemonSet, metadata: *named, spec: {}, status: {observedGeneration: 1, desiredNumberScheduled: 1, updatedNumberScheduled: 1, numberReady: 1, numberAvailable: 1}}]
- name: a controller's first start is silent
  expect: {decision: Allow}
  apply: *route
  state: [*class, *gateway, {<<: *running, metadata: {<<: *named, creationTimestamp: "ago:5s"}, status: {<<: *podless, conditions: [{<<: *unavailable, lastTransitionTime: "ago:5s"}]}}]
- name: a denying gate only warns of a controller
  expect: {decision: Warn, says: [infra/traefik]}
  apply: *route
  state: [*class, *gateway, *stopped, *gate]
- name: a gate that names the controller denies
  expect: {decision: Deny, says: [infra/traefik]}
  apply: *route
  state: [*class, *gateway, *stopped, {<<: *gate, spec: {references: [controller], actions: {degraded: Deny}}}]
- name: a database warns of its stopped operator
  expect: {decision: Warn, says: [infra/cnpg]}
  apply: *database
  state: [*operator]
- name: a rule turns the built-in controller off
  expect: {decision: Allow}
  apply: *database
  state: [*operator, {<<: *rule, spec: {target: {group: postgresql.cnpg.io, kind: Cluster}, controller: {}}}]
- name: a rule names the controller of a kind of one's own
  expect: {decision: Warn, says: [infra/baker]}
  apply: {apiVersion: example.com/v1, kind: Oven, metadata: {name: main, namespace: shop}, spec: {}}
  state:
  - {<<: *rule, spec: {target: {group: example.com, kind: Oven}, controller: {workloads: [{selector: app=baker}]}}}
  - {<<: *stopped, metadata: {<<: *named, name: baker, labels: {app: baker}}}
