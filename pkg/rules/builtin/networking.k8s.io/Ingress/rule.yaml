apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: ingress.networking.k8s.io}
spec:
  target: {group: networking.k8s.io, kind: Ingress}
  references:
  - name: backend
    role: Backend
    path: spec.defaultBackend.service
    defaults: {kind: Service}
  - name: backend
    role: Backend
    path: spec.rules[].http.paths[].backend.service
    defaults: {kind: Service}
  - name: certificate
    role: Advisory
    path: spec.tls[].secretName
    defaults: {kind: Secret}
