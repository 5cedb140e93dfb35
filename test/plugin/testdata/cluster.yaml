# The Gateway infra/edge is broken because of its certificate's issuer. infra/internal is healthy.
apiVersion: v1
kind: Namespace
metadata: {name: infra}
---
apiVersion: v1
kind: Namespace
metadata: {name: staging}
---
apiVersion: v1
kind: Namespace
metadata:
  name: prod
  labels: {healthgate.dev/enforce: "true"}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: example}
spec: {controllerName: example.com/gateway}
status:
  conditions:
    - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "BROKEN_SINCE"}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: letsencrypt}
spec:
  acme: {server: "https://acme.example.com/directory", privateKeySecretRef: {name: account}}
status:
  conditions:
    - {type: Ready, status: "False", reason: ErrRegisterACMEAccount, message: account registration failed, lastTransitionTime: "BROKEN_SINCE"}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {namespace: infra, name: edge-tls}
spec:
  secretName: edge-tls
  dnsNames: ["*.example.com"]
  issuerRef: {kind: ClusterIssuer, name: letsencrypt}
status:
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist, message: the Secret does not exist, lastTransitionTime: "BROKEN_SINCE"}
    - {type: Issuing, status: "False", reason: Failed, message: issuance failed, lastTransitionTime: "BROKEN_SINCE"}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: edge}
spec:
  gatewayClassName: example
  listeners:
    - {name: https, protocol: HTTPS, port: 443, allowedRoutes: {namespaces: {from: All}}, tls: {certificateRefs: [{name: edge-tls}]}}
status:
  conditions:
    - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "BROKEN_SINCE"}
    - {type: Programmed, status: "True", reason: Programmed, message: "", lastTransitionTime: "BROKEN_SINCE"}
  listeners:
    - name: https
      attachedRoutes: 1
      supportedKinds: [{kind: HTTPRoute}]
      conditions:
        - {type: ResolvedRefs, status: "False", reason: InvalidCertificateRef, message: secret "edge-tls" not found, lastTransitionTime: "BROKEN_SINCE"}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: internal}
spec:
  gatewayClassName: example
  listeners:
    - {name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}
status:
  conditions:
    - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "BROKEN_SINCE"}
    - {type: Programmed, status: "True", reason: Programmed, message: "", lastTransitionTime: "BROKEN_SINCE"}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: prod, name: shop}
spec:
  parentRefs: [{namespace: infra, name: edge}]
status:
  parents:
    - parentRef: {namespace: infra, name: edge}
      controllerName: example.com/gateway
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "BROKEN_SINCE"}
        - {type: ResolvedRefs, status: "True", reason: ResolvedRefs, message: "", lastTransitionTime: "BROKEN_SINCE"}
