apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: company-ca}
status:
  conditions:
    - {type: Ready, status: "False", reason: ErrGetKeyPair, message: secrets "company-ca" not found}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {namespace: infra, name: edge-tls}
status:
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist, message: the Secret does not exist}
    - {type: Issuing, status: "False", reason: Failed, message: issuance failed}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: edge}
status:
  conditions:
    - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Programmed, status: "True", reason: Programmed, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
  listeners:
    - name: https
      attachedRoutes: 1
      supportedKinds: [{kind: HTTPRoute}]
      conditions:
        - type: ResolvedRefs
          status: "False"
          reason: InvalidCertificateRef
          message: secret "edge-tls" not found
          lastTransitionTime: "2026-01-01T00:00:00Z"
