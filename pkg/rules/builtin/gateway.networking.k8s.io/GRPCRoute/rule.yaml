apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: grpcroute.gateway.networking.k8s.io}
spec:
  controller: {through: parent}
  target: {group: gateway.networking.k8s.io, kind: GRPCRoute}
  references:
  - name: parent
    role: Parent
    path: spec.parentRefs[]
    defaults: {group: gateway.networking.k8s.io, kind: Gateway}
    kinds: [{group: gateway.networking.k8s.io, kind: ListenerSet}, {kind: Service}]
    needsAttachment: true
    needsPort: true
    hostnamesPath: spec.hostnames
  - name: backend
    role: Backend
    path: spec.rules[].backendRefs[]
    defaults: {kind: Service}
    needsPort: true
    needsGrant: true
    # A mesh asks for no grant.
    grantOptionalIf: {path: "spec.parentRefs[].kind", equals: Service}
  # No client waits for a mirror's answer.
  - name: mirror
    role: Advisory
    path: spec.rules[].filters[].requestMirror.backendRef
    defaults: {kind: Service}
    needsPort: true
    needsGrant: true
    grantOptionalIf: {path: "spec.parentRefs[].kind", equals: Service}
