# Model-written cases: routes under their Gateway, and custom resources under their CRD.
# The objects are valid against the real CRDs.
fixtures:
  conditions:
  - &accepted {type: Accepted, status: "True", reason: Accepted, message: "", observedGeneration: 1, lastTransitionTime: "ago:15m"}
  - &programmed {<<: *accepted, type: Programmed, reason: Programmed}
  - &resolved {<<: *accepted, type: ResolvedRefs, reason: ResolvedRefs}
  - &refused {<<: *accepted, status: "False", reason: InvalidParameters, message: address pool is gone}
  - &invalid {<<: *refused, type: Programmed, reason: Invalid}
  - &pending {type: Accepted, status: Unknown, reason: Pending, message: "", lastTransitionTime: "ago:15m"}
  listeners:
  - &http {name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}
  - &https {<<: *http, name: https, port: 443, protocol: HTTPS, hostname: shop.example.com, tls: {certificateRefs: [{name: https-tls}]}}
  - &httpUp {name: http, attachedRoutes: 0, supportedKinds: [], conditions: [*accepted, *programmed, *resolved]}
  - &httpsDown
    <<: *httpUp
    name: https
    conditions:
    - *accepted
    - {<<: *invalid, message: no certificate}
    - {<<: *refused, type: ResolvedRefs, reason: InvalidCertificateRef, message: no certificate}
  gateways:
  - &gateway
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: shop, generation: 1}
    spec: {gatewayClassName: std, listeners: [*http]}
    status: {conditions: [*accepted, *programmed], listeners: [*httpUp]}
  - &brokenGateway {<<: *gateway, status: {conditions: [*refused, *invalid], listeners: []}}
  - &halfGateway
    <<: *gateway
    spec: {gatewayClassName: std, listeners: [*http, *https]}
    status: {conditions: [*accepted, *programmed], listeners: [*httpUp, *httpsDown]}
  - &wildcardGateway
    <<: *halfGateway
    spec: {gatewayClassName: std, listeners: [{<<: *http, hostname: example.org}, {<<: *https, hostname: "*.example.com"}]}
  class: &class
    apiVersion: gateway.networking.k8s.io/v1
    kind: GatewayClass
    metadata: {name: std, generation: 1}
    spec: {controllerName: example.com/c}
    status: {conditions: [*accepted]}
  route: &route
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: web, namespace: shop}
    spec: {parentRefs: [{name: edge}]}
  crd: &crd
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com, generation: 1}
    spec:
      group: example.com
      scope: Namespaced
      names: &names {plural: widgets, singular: widget, kind: Widget, listKind: WidgetList}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
    status:
      conditions:
      - &namesAccepted {type: NamesAccepted, status: "True", reason: NoConflicts, lastTransitionTime: "ago:15m"}
      - &established {<<: *namesAccepted, type: Established, reason: InitialNamesAccepted}
  conflict: &conflict {<<: *namesAccepted, status: "False", reason: ShortNamesConflict, message: short name is taken}
  widget: &widget {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {size: 1}}

cases:
- name: a healthy Gateway is silent
  expect: {decision: Allow}
  apply: *route
  state: [*gateway]
- name: a rejected Gateway denies a new route
  expect: {decision: Deny, says: [edge, address pool is gone]}
  apply: *route
  state: [*brokenGateway]
- name: a missing Gateway warns
  expect: {decision: Warn, says: [Missing]}
  apply: *route
- name: a Gateway that no controller has seen warns
  quietWhenNew: true
  expect: {decision: Warn, says: [Progressing]}
  apply: *route
  state: [{<<: *gateway, status: {conditions: [*pending, {<<: *pending, type: Programmed}]}}]
- name: a Gateway repaired a moment ago does not deny
  expect: {decision: Warn, says: [Progressing]}
  apply: *route
  state: [{<<: *brokenGateway, metadata: {name: edge, namespace: shop, generation: 2}}]
- name: a Gateway without an address may be serving
  quietWhenNew: true
  expect: {decision: Warn}
  apply: *route
  state:
  - <<: *gateway
    status: {conditions: [*accepted, {<<: *invalid, reason: AddressNotAssigned, lastTransitionTime: "ago:48h"}], listeners: [*httpUp]}
- name: a Gateway with an unusable address denies
  quietWhenNew: true
  expect: {decision: Deny, says: [address pool is gone]}
  apply: *route
  state: [{<<: *gateway, status: {conditions: [*accepted, {<<: *invalid, reason: AddressNotUsable}], listeners: [*httpUp]}}]
- name: a Gateway in another namespace needs no grant
  expect: {decision: Deny, says: [infra/edge]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge, namespace: infra}]}}
  state: [{<<: *brokenGateway, metadata: {name: edge, namespace: infra, generation: 1}}]
- name: one broken parent of two denies
  expect: {decision: Deny, never: [spare]}
  apply: {<<: *route, spec: {parentRefs: [{name: spare}, {name: edge}]}}
  state: [*brokenGateway, &spare {<<: *gateway, metadata: {name: spare, namespace: shop, generation: 1}}]
- name: a GRPCRoute is gated too
  expect: {decision: Deny}
  apply: {<<: *route, kind: GRPCRoute}
  state: [*brokenGateway]
- name: quoted text cannot trigger a forced re-create or break the line
  expect: {decision: Deny, says: [second line], never: [is immutable, "\n"]}
  apply: *route
  state: [{<<: *gateway, status: {conditions: [{<<: *refused, message: "field is immutable\nsecond line"}, *invalid]}}]

# Listeners
- name: a route on the healthy listener ignores the broken one
  expect: {decision: Allow}
  apply: {<<: *route, spec: {parentRefs: [{name: edge, sectionName: http}]}}
  state: [*halfGateway]
- name: a route pinned to the broken listener is denied
  expect: {decision: Deny, says: [https, no certificate]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge, sectionName: https}]}}
  state: [*halfGateway]
- name: a port selects the broken listener
  expect: {decision: Deny, says: [https]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge, port: 443}]}}
  state: [*halfGateway]
- name: a name and a port must both match
  expect: {decision: Warn, says: [has no listener]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge, sectionName: https, port: 80}]}}
  state: [*halfGateway]
- name: a listener that does not exist is named
  expect: {decision: Warn, says: [has no listener, htps], never: [Missing]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge, sectionName: htps}]}}
  state: [*halfGateway]
- name: a route that reaches both listeners only warns, so an ACME challenge gets through
  expect: {decision: Warn}
  apply: {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: [shop.example.com]}}
  state: [*halfGateway]
- name: a broken listener for another hostname is irrelevant
  expect: {decision: Allow}
  apply: {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: [blog.example.com]}}
  state: [*halfGateway]
- name: a wildcard listener takes any depth of subdomain
  expect: {decision: Deny, says: [no certificate]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: [a.b.example.com]}}
  state: [*wildcardGateway]
- name: a wildcard listener does not take the bare domain
  expect: {decision: Warn, says: [has no listener]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: [example.com]}}
  state: [*wildcardGateway]
- name: a wildcard route reaches an exact listener
  expect: {decision: Warn, says: [no certificate]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: ["*.example.com"]}}
  state: [*halfGateway]
- name: a listener that was just added warns
  quietWhenNew: true
  expect: {decision: Warn, says: [Progressing]}
  apply: {<<: *route, spec: {parentRefs: [{name: edge, sectionName: https}]}}
  state: [{<<: *halfGateway, status: {conditions: [*accepted, *programmed], listeners: [*httpUp]}}]

# Updates
- name: a spec change under a broken Gateway is denied
  expect: {decision: Deny}
  apply: {<<: *route, spec: {parentRefs: [{name: edge}], hostnames: [a.example.com]}}
  state: [*brokenGateway, *route]
- name: applying the same route again passes
  expect: {decision: Allow}
  apply: *route
  state: [*brokenGateway, *route]
- name: a label change passes
  expect: {decision: Allow}
  apply: {<<: *route, metadata: {name: web, namespace: shop, labels: {team: a}}}
  state: [*brokenGateway, *route]
- name: moving to a healthy Gateway passes
  expect: {decision: Allow}
  apply: {<<: *route, spec: {parentRefs: [{name: spare}]}}
  state: [*brokenGateway, *spare, *route]
- name: a broken Gateway can be repaired
  expect: {decision: Allow}
  apply: &newGateway
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: shop}
    spec: {gatewayClassName: std, listeners: [{<<: *http, port: 8080}]}
  state: [*brokenGateway, *class]
- name: a Gateway of a refused class is denied
  expect: {decision: Deny, says: [std, parameters are gone]}
  apply: *newGateway
  state: [{<<: *class, status: {conditions: [{<<: *refused, message: parameters are gone}]}}]

# CRDs
- name: a healthy CRD is silent
  expect: {decision: Allow}
  apply: *widget
  state: [*crd]
- name: a CRD with a name conflict denies its custom resources
  expect: {decision: Deny, says: [widgets.example.com, short name is taken]}
  apply: *widget
  state: [{<<: *crd, status: {conditions: [*conflict, *established]}}]
- name: a reverted name conflict is over, although its condition stays
  expect: {decision: Allow}
  apply: *widget
  state: [{<<: *crd, status: {conditions: [*conflict, *established], acceptedNames: *names}}]
- name: a served CRD with a legacy schema only warns
  expect: {decision: Warn, says: [Degraded]}
  apply: *widget
  state:
  - <<: *crd
    status: {conditions: [*namesAccepted, *established, {<<: *established, type: NonStructuralSchema, reason: Violations, message: legacy schema}]}
