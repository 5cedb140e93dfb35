apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: gateway.gateway.networking.k8s.io}
spec:
  controller: {through: class}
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
  - name: annotated-issuer
    optIn: true
    defaults: {group: cert-manager.io, kind: ClusterIssuer}
    path: 'metadata.annotations["cert-manager.io/cluster-issuer"]'
  - name: annotated-issuer
    optIn: true
    defaults: {group: cert-manager.io, kind: Issuer}
    path: 'metadata.annotations["cert-manager.io/issuer"]'
    unless: >-
      'cert-manager.io/issuer-kind' in object.metadata.annotations && object.metadata.annotations['cert-manager.io/issuer-kind'] != 'Issuer' ||
      'cert-manager.io/issuer-group' in object.metadata.annotations && object.metadata.annotations['cert-manager.io/issuer-group'] != 'cert-manager.io'
  - name: annotated-issuer
    optIn: true
    defaults: {group: cert-manager.io, kind: ClusterIssuer}
    path: 'metadata.annotations["cert-manager.io/issuer"]'
    unless: >-
      !('cert-manager.io/issuer-kind' in object.metadata.annotations) || object.metadata.annotations['cert-manager.io/issuer-kind'] != 'ClusterIssuer' ||
      'cert-manager.io/issuer-group' in object.metadata.annotations && object.metadata.annotations['cert-manager.io/issuer-group'] != 'cert-manager.io'
