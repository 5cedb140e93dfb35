apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: ingress.networking.k8s.io}
spec:
  target: {group: networking.k8s.io, kind: Ingress}
  references:
  # With the port use-annotation, a backend names an action of AWS's load balancer controller.
  - name: backend
    role: Backend
    path: spec.defaultBackend.service
    defaults: {kind: Service}
    unlessField: {path: port.name, equals: use-annotation}
    needsPort: true
  - name: backend
    role: Backend
    path: spec.rules[].http.paths[].backend.service
    defaults: {kind: Service}
    unlessField: {path: port.name, equals: use-annotation}
    needsPort: true
  - name: certificate
    role: Advisory
    path: spec.tls[].secretName
    defaults: {kind: Secret}
  - name: ingress-class
    optIn: true
    defaults: {group: networking.k8s.io, kind: IngressClass}
    path: spec.ingressClassName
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
