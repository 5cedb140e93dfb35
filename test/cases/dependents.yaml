# Model-written cases: edits of a Gateway that has routes.
fixtures:
  conditions:
  - &accepted {type: Accepted, status: "True", reason: Accepted, message: "", observedGeneration: 1, lastTransitionTime: "ago:15m"}
  - &programmed {<<: *accepted, type: Programmed, reason: Programmed}
  listeners:
  - &http {name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}
  - &admin {<<: *http, name: admin, port: 8080}
  - &up {name: http, attachedRoutes: 1, supportedKinds: [], conditions: [*accepted, *programmed]}
  objects:
  - &class {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: std, generation: 1}, spec: {controllerName: example.com/c}, status: {conditions: [*accepted]}}
  - &edit {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge, namespace: infra}, spec: {gatewayClassName: std, listeners: [*http]}}
  - &gateway
    <<: *edit
    metadata: {name: edge, namespace: infra, generation: 1}
    spec: {gatewayClassName: std, listeners: [*http, *admin]}
    status: {conditions: [*accepted, *programmed], listeners: [*up, {<<: *up, name: admin}]}
  - &pinned {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web, namespace: shop}, spec: {parentRefs: [{name: edge, namespace: infra, sectionName: admin}]}}
cases:
- name: dropping the listener that a route is pinned to warns
  apply: *edit
  state: [*class, *gateway, *pinned]
  expect: {decision: Warn, says: [detaches 1 object, shop/web, admin]}
- name: three detached routes are named and the rest counted
  apply: *edit
  state:
  - *class
  - *gateway
  - *pinned
  - {<<: *pinned, metadata: {name: a, namespace: shop}}
  - {<<: *pinned, metadata: {name: b, namespace: shop}}
  - {<<: *pinned, metadata: {name: c, namespace: shop}}
  expect: {decision: Warn, says: [detaches 4 objects, and 1 more]}
- name: moving the port that a route is pinned to warns
  apply: {<<: *edit, spec: {gatewayClassName: std, listeners: [*http, {<<: *admin, port: 9090}]}}
  state: [*class, *gateway, {<<: *pinned, spec: {parentRefs: [{name: edge, namespace: infra, port: 8080}]}}]
  expect: {decision: Warn, says: [shop/web]}
- name: a route that another listener serves is not detached
  apply: *edit
  state: [*class, *gateway, {<<: *pinned, spec: {parentRefs: [{name: edge, namespace: infra}]}}]
  expect: {decision: Allow}
- name: a route that was never attached is not detached
  apply: *edit
  state: [*class, *gateway, {<<: *pinned, spec: {parentRefs: [{name: edge, namespace: infra, sectionName: typo}]}}]
  expect: {decision: Allow}
- name: a route of a namesake in another namespace is not detached
  apply: *edit
  state: [*class, *gateway, {<<: *pinned, spec: {parentRefs: [{name: edge, sectionName: admin}]}}]
  expect: {decision: Allow}
