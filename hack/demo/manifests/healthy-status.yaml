apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: company-ca}
status:
  conditions:
    - {type: Ready, status: "True", reason: KeyPairVerified}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {namespace: infra, name: edge-tls}
status:
  conditions:
    - {type: Ready, status: "True", reason: Ready}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: edge}
status:
  conditions:
    - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Programmed, status: "True", reason: Programmed, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
