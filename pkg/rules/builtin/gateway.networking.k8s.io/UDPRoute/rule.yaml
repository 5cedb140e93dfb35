apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: udproute.gateway.networking.k8s.io}
spec:
  target: {group: gateway.networking.k8s.io, kind: UDPRoute}
  references:
  - name: parent
    role: Parent
    path: spec.parentRefs[]
    defaults: {group: gateway.networking.k8s.io, kind: Gateway}
    kinds: [{group: gateway.networking.k8s.io, kind: ListenerSet}, {kind: Service}]
  - name: backend
    role: Backend
    path: spec.rules[].backendRefs[]
    defaults: {kind: Service}
    needsGrant: true
