# Model-written cases: what Gateway controllers and cert-manager report, by their sources, and what
# follows from it. Statuses that were seen in real runs are in recorded-*.yaml.
fixtures:
  conditions:
  - &accepted {type: Accepted, status: "True", reason: Accepted, observedGeneration: 1, lastTransitionTime: "ago:3h"}
  - &programmed {<<: *accepted, type: Programmed, reason: Programmed}
  - &resolved {<<: *accepted, type: ResolvedRefs, reason: ResolvedRefs}
  - &unprogrammed {<<: *programmed, status: "False", reason: Invalid, message: reload failed}
  - &noProxy {<<: *unprogrammed, reason: NoResources, message: no proxy runs}
  - &noService {<<: *unprogrammed, reason: AddressNotUsable, message: the proxy has no Service}
  - &noAddress {<<: *unprogrammed, reason: AddressNotAssigned, message: no address yet}
  - &noSecret {<<: *resolved, status: "False", reason: InvalidCertificateRef, message: no such Secret}
  - &refused {<<: *accepted, status: "False", reason: InvalidParameters, message: bad parameters}
  - &listenersNotValid {<<: *refused, reason: ListenersNotValid, message: a listener is invalid}
  - &ready {<<: *accepted, type: Ready, reason: Ready}
  - &absent {<<: *ready, status: "False", reason: DoesNotExist, message: its Secret does not exist}
  - &issuing {<<: *ready, type: Issuing, reason: DoesNotExist}
  metadata:
  - &old {name: edge, namespace: shop, generation: 1, creationTimestamp: "ago:48h"}
  - &young {<<: *old, creationTimestamp: "ago:5s"}
  - &annotated {<<: *young, annotations: {cert-manager.io/issuer: ca}}
  addresses: &addresses [{type: IPAddress, value: 192.0.2.7}]
  listeners:
  - &http {name: http, port: 80, protocol: HTTP}
  - &https {name: https, port: 443, protocol: HTTPS, hostname: shop.example.com, tls: {certificateRefs: [{name: tls}]}}
  - &httpUp {name: http, conditions: [*accepted, *programmed, *resolved]}
  - &httpsUp {<<: *httpUp, name: https}
  - &httpsDown {name: https, conditions: [*accepted, *unprogrammed, *noSecret]}
  gateways:
  - &gateway
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: *old
    spec: {gatewayClassName: std, listeners: [*http]}
  - &half
    <<: *gateway
    spec: {gatewayClassName: std, listeners: [*http, *https]}
    status: {conditions: [*listenersNotValid], listeners: [*httpUp, *httpsDown]}
  routes:
  - &route
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: web, namespace: shop}
    spec: {parentRefs: [{name: edge, sectionName: http}]}
  - &secureRoute {<<: *route, spec: {parentRefs: [{name: edge, sectionName: https}]}}
  certificates:
  - &certificate
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {<<: *old, name: tls}
    spec: {secretName: tls, issuerRef: {name: ca}}
    status: {conditions: [*absent, *issuing]}
  - &youngCertificate {<<: *certificate, metadata: {<<: *young, name: tls}}
  - &brokenIssuer
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata: {<<: *old, name: ca}
    spec: {ca: {secretName: root}}
    status: {conditions: [{<<: *absent, reason: ErrGetKeyPair, message: no key pair}]}
  ingress: &ingress
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web, namespace: shop}
    spec: {tls: [{secretName: tls}]}

cases:
- name: a new Gateway whose proxy has no Service yet is silent
  expect: {decision: Allow}
  apply: *route
  state: [{<<: *gateway, metadata: *young, status: {conditions: [*accepted, *noService], listeners: [*httpUp]}}]
- name: a new Gateway whose proxy is starting is silent
  expect: {decision: Allow}
  apply: *route
  state: [{<<: *gateway, metadata: *young, status: {addresses: *addresses, conditions: [*accepted, *noProxy], listeners: [*httpUp]}}]
- name: a proxy that never got its Service condemns a programmed listener, and the absent class is not blamed
  expect: {decision: Deny, says: [the proxy has no Service], never: [GatewayClass]}
  apply: *route
  state: [{<<: *gateway, status: {conditions: [*accepted, *noService], listeners: [*httpUp]}}]
- name: one unusable address beside a good one is impaired
  expect: {decision: Warn}
  apply: *route
  state: [{<<: *gateway, status: {addresses: *addresses, conditions: [*accepted, *noService], listeners: [*httpUp]}}]
- name: no proxy for hours outweighs an address
  expect: {decision: Deny, says: [no proxy runs]}
  apply: *route
  state: [{<<: *gateway, status: {addresses: *addresses, conditions: [*accepted, *noProxy], listeners: [*httpUp]}}]
- name: no proxy for hours outweighs a report that only one listener is invalid
  expect: {decision: Deny, says: [no proxy runs]}
  apply: *route
  state: [{<<: *half, status: {conditions: [*listenersNotValid, *noProxy], listeners: [*httpUp, *httpsDown]}}]
- name: a wait for an address does not blame a certificate
  expect: {decision: Warn, says: [no address yet], never: [Certificate]}
  apply: *secureRoute
  state: [{<<: *half, status: {conditions: [*accepted, *noAddress], listeners: [*httpUp, *httpsUp]}}, *certificate]
- name: one failed write of the controller only warns
  expect: {decision: Warn}
  apply: *route
  state:
  - <<: *gateway
    status:
      conditions: [{<<: *noProxy, type: Accepted, lastTransitionTime: "ago:2s"}, {<<: *noProxy, lastTransitionTime: "ago:2s"}]
      listeners: [*httpUp]
- name: after a failed reload the last configuration serves
  expect: {decision: Warn, says: [reload failed]}
  apply: *route
  state:
  - <<: *gateway
    status: {addresses: *addresses, conditions: [*accepted, *unprogrammed], listeners: [{name: http, conditions: [*accepted, *resolved, *unprogrammed]}]}
- name: a failed reload beside a broken listener still leaves the other serving
  expect: {decision: Warn, says: [reload failed]}
  apply: *route
  state:
  - <<: *half
    status: {addresses: *addresses, conditions: [*accepted, *unprogrammed], listeners: [{name: http, conditions: [*accepted, *resolved, *unprogrammed]}, *httpsDown]}
- name: a listener that alone is invalid denies, whatever the address
  expect: {decision: Deny}
  apply: *route
  state:
  - <<: *gateway
    status: {addresses: *addresses, conditions: [*accepted, *programmed], listeners: [{name: http, conditions: [*accepted, *resolved, *unprogrammed]}]}
- name: a refusal counts at once, though a young certificate is on its way
  expect: {decision: Deny, says: [bad parameters]}
  apply: *secureRoute
  state: [{<<: *half, metadata: *annotated, status: {conditions: [*refused], listeners: [*httpUp, *httpsDown]}}, *youngCertificate]
- name: a refused change to a Gateway that has an address and a programmed listener is impaired
  expect: {decision: Warn, says: [bad parameters]}
  apply: *route
  state: [{<<: *gateway, status: {addresses: *addresses, conditions: [*refused], listeners: [*httpUp]}}]
- name: a programmed listener is not condemned by another
  expect: {decision: Allow}
  apply: *route
  state: [*half]
- name: invalid listeners that are all programmed are impaired
  expect: {decision: Warn}
  apply: *route
  state: [{<<: *gateway, status: {conditions: [*listenersNotValid, *programmed], listeners: [*httpUp]}}]
- name: a Secret that nothing is going to write denies at once
  expect: {decision: Deny, says: [https, no such Secret]}
  apply: *secureRoute
  state: [{<<: *half, metadata: *young}]
- name: an issuer annotation explains a missing Secret before there is a Certificate
  expect: {decision: Allow}
  apply: *secureRoute
  state: [{<<: *half, metadata: *annotated}]
- name: an issuer annotation explains nothing for long
  expect: {decision: Deny}
  apply: *secureRoute
  state: [{<<: *half, metadata: {<<: *annotated, creationTimestamp: "ago:11m"}}]
- name: cert-manager passes over a listener with no hostname
  expect: {decision: Deny}
  apply: *secureRoute
  state: [{<<: *half, metadata: *annotated, spec: {listeners: [*http, {name: https, port: 443, tls: {certificateRefs: [{name: tls}]}}]}}]
- name: cert-manager passes over a listener that it is told to ignore
  expect: {decision: Deny}
  apply: *secureRoute
  state: [{<<: *half, metadata: {<<: *young, annotations: {cert-manager.io/issuer: ca, cert-manager.io/ignore-tls-listeners: "admin,https"}}}]
- name: a young Certificate explains a missing Secret
  expect: {decision: Allow}
  apply: *secureRoute
  state: [*half, *youngCertificate]
- name: a Certificate that is stuck under its Issuer does not
  expect: {decision: Deny, says: [no key pair]}
  apply: *secureRoute
  state: [{<<: *half, metadata: *annotated}, *certificate, *brokenIssuer]
- name: a new Gateway's ReferenceGrant may come after its routes
  expect: {decision: Allow}
  apply: *secureRoute
  state:
  - {<<: *half, metadata: *young, status: {conditions: [*listenersNotValid], listeners: [*httpUp, {name: https, conditions: [{<<: *noSecret, reason: RefNotPermitted}]}]}}
- name: a ListenerSet under a Gateway with no proxy takes that failure
  expect: {decision: Deny, says: [no proxy runs]}
  apply: &setRoute {<<: *route, spec: {parentRefs: [{kind: ListenerSet, name: more}]}}
  state:
  - {<<: *gateway, status: {conditions: [*accepted, *noProxy], listeners: [*httpUp]}}
  - &set
    <<: *gateway
    kind: ListenerSet
    metadata: {<<: *old, name: more}
    spec: {parentRef: {name: edge}, listeners: [*http]}
    status: {conditions: [*accepted, {<<: *unprogrammed, reason: ParentNotProgrammed}]}
- name: a ListenerSet under a Gateway that only lacks an address warns
  expect: {decision: Warn}
  apply: *setRoute
  state: [{<<: *gateway, status: {conditions: [*accepted, *noAddress], listeners: [*httpUp]}}, *set]

- name: an action of a load balancer is no Service
  expect: {decision: Allow}
  apply:
    <<: *ingress
    spec:
      defaultBackend: &action {service: {name: redirect, port: {name: use-annotation}}}
      rules: [{http: {paths: [{backend: *action}]}}]
- name: any other named port belongs to a Service
  expect: {decision: Warn, says: [Service shop/web]}
  apply: {<<: *ingress, spec: {defaultBackend: {service: {name: web, port: {name: http}}}}}

- name: a certificate past its end is Degraded though Ready
  expect: {status: Degraded, serving: false, says: [expired]}
  object: {<<: *certificate, status: {notAfter: "ago:1h", renewalTime: "ago:30h", conditions: [*ready]}}
- name: an overdue renewal is impaired
  expect: {status: Degraded, serving: true, says: [renewal]}
  object: {<<: *certificate, status: {notAfter: "in:100h", renewalTime: "ago:30h", conditions: [*ready, *issuing]}}
- name: a renewal that has just begun is routine
  expect: {status: Healthy}
  object: {<<: *certificate, status: {notAfter: "in:100h", renewalTime: "ago:1m", conditions: [*ready, *issuing]}}
- name: a failed renewal stops serving at the end
  expect: {status: Degraded, serving: false, says: [expired]}
  object: {<<: *certificate, status: {notAfter: "ago:1h", conditions: [*ready, {<<: *issuing, status: "False", reason: Failed}]}}
- name: a first issuance ends with its Issuer's failure
  expect: {status: Degraded, serving: false}
  object: *certificate
  state: [*brokenIssuer]
- name: a slow first issuance under a ready Issuer goes on
  expect: {status: Progressing}
  object: *certificate
  state: [{<<: *brokenIssuer, status: {conditions: [*ready]}}]
- name: a change that cannot be issued leaves the last certificate serving
  expect: {status: Degraded, serving: true}
  object: {<<: *certificate, status: {notAfter: "in:100h", conditions: [{<<: *absent, reason: RequestChanged}, *issuing]}}
  state: [*brokenIssuer]
- name: an Issuer whose CA is being issued is silent
  expect: {decision: Allow}
  apply: &request {<<: *certificate, metadata: {name: tls, namespace: shop}, status: {}}
  state: [*brokenIssuer, {<<: *certificate, metadata: {<<: *young, name: root}, spec: {secretName: root, issuerRef: {name: self}}}]
- name: an Issuer whose CA nothing writes denies
  expect: {decision: Deny, says: [no key pair]}
  apply: *request
  state: [*brokenIssuer]
