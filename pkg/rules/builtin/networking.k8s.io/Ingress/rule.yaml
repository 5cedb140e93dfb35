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
  - name: backend
    role: Backend
    path: spec.rules[].http.paths[].backend.service
    defaults: {kind: Service}
    unlessField: {path: port.name, equals: use-annotation}
  - name: certificate
    role: Advisory
    path: spec.tls[].secretName
    defaults: {kind: Secret}
