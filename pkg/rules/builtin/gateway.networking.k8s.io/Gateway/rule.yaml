apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: gateway.gateway.networking.k8s.io}
spec:
  target: {group: gateway.networking.k8s.io, kind: Gateway}
  references:
  - name: class
    role: Parent
    path: spec.gatewayClassName
    defaults: {group: gateway.networking.k8s.io, kind: GatewayClass}
  - name: certificate
    role: Advisory
    path: spec.listeners[].tls.certificateRefs[]
    defaults: {kind: Secret}
    needsGrant: true
    perPart: true
  - name: certificate
    role: Advisory
    path: spec.tls.backend.clientCertificateRef
    defaults: {kind: Secret}
    needsGrant: true
