# Model-written cases: whether a route can attach, reach its port, and has its grant.
fixtures:
  conditions:
  - &accepted {type: Accepted, status: "True", reason: Accepted, lastTransitionTime: "ago:30m"}
  - &programmed {<<: *accepted, type: Programmed, reason: Programmed}
  - &refused {conditions: [{<<: *accepted, status: "False", reason: Invalid}]}
  objects:
  - &http {name: http, port: 80, protocol: HTTP}
  - &open {<<: *http, name: open, port: 81, allowedRoutes: {namespaces: {from: All}}}
  - &same
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec: {listeners: [*http]}
    status: {conditions: [*accepted, *programmed]}
  - &both {<<: *same, spec: {listeners: [*http, *open]}}
  - &selective
    <<: *same
    spec:
      listeners:
      - <<: *http
        allowedRoutes:
          namespaces:
            from: Selector
            selector:
              matchLabels: {edge: public}
              matchExpressions: [{key: tier, operator: NotIn, values: [test, dev]}, {key: closed, operator: DoesNotExist}]
  - &route {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: &web {name: web, namespace: shop}, spec: {parentRefs: [&edge {name: edge, namespace: infra}]}}
  - &service {apiVersion: v1, kind: Service, metadata: *web, spec: {ports: [{name: http, port: 80, targetPort: 8080}]}}
  - &farService {<<: *service, metadata: {name: web, namespace: far}}
  - &to8080 {<<: *route, spec: {rules: [{backendRefs: [{name: web, port: 8080}]}]}}
  - &toFar {<<: *route, spec: {rules: &far [{backendRefs: [{name: web, namespace: far, port: 8080}]}]}}
  - &ingress {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: *web}
  - &secured {<<: *same, status: null, spec: {listeners: [{<<: *http, protocol: HTTPS, tls: {certificateRefs: [{name: tls, namespace: far}]}}]}}
  - &gate {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: g}, spec: {actions: &strict {missing: Deny}}}
cases:
- name: a listener admits only its own namespace by default
  expect: {decision: Warn, says: [Gateway infra/edge has no listener that admits the kind HTTPRoute from namespace shop], never: [Missing]}
  apply: *route
  state: [*same]
- {name: one listener that admits is enough, expect: {decision: Allow}, apply: *route, state: [*both]}
- name: a listener that is not selected does not help
  expect: {decision: Warn, says: ['no listener "http" that admits']}
  apply: {<<: *route, spec: {parentRefs: [{<<: *edge, sectionName: http}]}}
  state: [*both]
- {name: HTTP carries no TCPRoute, expect: {decision: Warn, says: [kind TCPRoute]}, apply: {<<: *route, kind: TCPRoute}, state: [*both]}
- {name: HTTP carries a GRPCRoute, expect: {decision: Allow}, apply: {<<: *route, kind: GRPCRoute}, state: [*both]}
- name: a kind that the controller says it supports is admitted
  expect: {decision: Allow}
  apply: {<<: *route, kind: TCPRoute}
  state: [{<<: *same, spec: {listeners: [*open]}, status: {conditions: [*accepted, *programmed], listeners: [{name: open, supportedKinds: [{kind: TCPRoute}], conditions: [*accepted]}]}}]
- name: a protocol of the implementation's own carries anything
  expect: {decision: Allow}
  apply: *route
  state: [{<<: *same, spec: {listeners: [{<<: *open, protocol: example.com/tunnel}]}}]
- name: a listener may list other kinds
  expect: {decision: Warn, says: [admits]}
  apply: *route
  state: [{<<: *same, spec: {listeners: [{<<: *http, allowedRoutes: {namespaces: {from: All}, kinds: [{kind: GRPCRoute}]}}]}}]
- name: a selector admits a namespace
  expect: {decision: Allow}
  apply: *route
  state: [*selective, {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {edge: public}}}]
- name: a selector refuses a namespace
  expect: {decision: Warn, says: [admits]}
  apply: *route
  state: [*selective, {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {edge: public, tier: dev}}}]
- {name: a namespace whose labels are not known is silent, expect: {decision: Allow}, apply: *route, state: [*selective]}

- {name: a target port is not the Service's port, expect: {decision: Warn, says: [Service shop/web has no port 8080]}, apply: *to8080, state: [*service]}
- {name: an ExternalName has every port, expect: {decision: Allow}, apply: *to8080, state: [{<<: *service, spec: {type: ExternalName, ports: [{port: 80}]}}]}
- {name: an Ingress names a port, expect: {decision: Allow}, apply: {<<: *ingress, spec: {defaultBackend: {service: {name: web, port: {name: http}}}}}, state: [*service]}
- name: each wrong port of an Ingress is told
  expect: {decision: Warn, says: [has no port grpc, has no port 81], never: [port 80]}
  apply:
    <<: *ingress
    spec: {rules: [{http: {paths: [{backend: {service: {name: web, port: {number: 80}}}}, {backend: {service: {name: web, port: {name: grpc}}}}, {backend: {service: {name: web, port: {number: 81}}}}]}}]}
  state: [*service]

- {name: a lacking grant tells nothing of the ports, expect: {decision: Warn, says: [needs a ReferenceGrant], never: [port]}, apply: *toFar, state: [*farService]}
- {name: a lacking grant does not tell that the target is absent, expect: {decision: Warn, says: [needs a ReferenceGrant], never: [Missing]}, apply: *toFar}
- name: a mesh route needs no grant
  expect: {decision: Allow}
  apply: {<<: *route, spec: {parentRefs: [{group: "", kind: Service, name: web, namespace: far}], rules: *far}}
  state: [*farService]
- {name: a certificate elsewhere needs a grant, expect: {decision: Warn, says: [Secret far/tls needs a ReferenceGrant]}, apply: *secured}
- name: a granted certificate is silent
  expect: {decision: Allow}
  apply: *secured
  state:
  - apiVersion: gateway.networking.k8s.io/v1beta1
    kind: ReferenceGrant
    metadata: {name: g, namespace: far}
    spec: {from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: infra}], to: [{group: "", kind: Secret}]}

- {name: a gate that denies on Missing only warns of attachment, expect: {decision: Warn}, apply: *route, state: [*same, *gate]}
- {name: a gate that denies on Missing only warns of a port, expect: {decision: Warn}, apply: *to8080, state: [*service, *gate]}
- {name: a gate that denies on Missing only warns of a grant, expect: {decision: Warn}, apply: *toFar, state: [*gate]}
- {name: a refusal does not hide a Degraded Gateway, expect: {decision: Deny, says: [Degraded, admits]}, apply: *route, state: [{<<: *same, status: *refused}]}
- {name: a gate may name attachment alone, expect: {decision: Deny}, apply: *route, state: [*same, {<<: *gate, spec: {references: [attachment], actions: *strict}}]}
- {name: a gate may name port alone, expect: {decision: Deny}, apply: *to8080, state: [*service, {<<: *gate, spec: {references: [port], actions: *strict}}]}
- {name: a gate may name grant alone, expect: {decision: Deny}, apply: *toFar, state: [{<<: *gate, spec: {references: [grant], actions: *strict}}]}
- name: a gate that names only port judges nothing else
  expect: {decision: Allow}
  apply: *route
  state: [{<<: *same, status: *refused}, {<<: *gate, spec: {references: [port], actions: *strict}}]
