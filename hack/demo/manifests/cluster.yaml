# What the demo starts from. No controller runs, so the statuses here and in the files
# named *-status.yaml stand in for what controllers would write.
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
    - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: edge}
spec:
  gatewayClassName: example
  listeners:
    - name: https
      protocol: HTTPS
      port: 443
      tls: {certificateRefs: [{name: edge-tls}]}
      allowedRoutes: {namespaces: {from: All}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {namespace: infra, name: edge-tls}
spec:
  secretName: edge-tls
  dnsNames: ["*.example.com"]
  issuerRef: {kind: ClusterIssuer, name: company-ca}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: company-ca}
spec:
  ca: {secretName: company-ca}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wg]}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
