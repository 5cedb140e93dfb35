apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: grpcroute.gateway.networking.k8s.io}
spec:
  target: {group: gateway.networking.k8s.io, kind: GRPCRoute}
  references:
  - name: parent
    role: Parent
    path: spec.parentRefs[]
    defaults: {group: gateway.networking.k8s.io, kind: Gateway}
    kinds: [{group: gateway.networking.k8s.io, kind: ListenerSet}, {kind: Service}]
    hostnamesPath: spec.hostnames
  - name: backend
    role: Backend
    path: spec.rules[].backendRefs[]
    defaults: {kind: Service}
    needsGrant: true
  # No client waits for a mirror's answer.
  - name: mirror
    role: Advisory
    path: spec.rules[].filters[].requestMirror.backendRef
    defaults: {kind: Service}
    needsGrant: true
