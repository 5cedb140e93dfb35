apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: listenerset.gateway.networking.k8s.io}
spec:
  controller: {through: parent}
  target: {group: gateway.networking.k8s.io, kind: ListenerSet}
  references:
  - name: parent
    role: Parent
    path: spec.parentRef
    defaults: {group: gateway.networking.k8s.io, kind: Gateway}
  - name: certificate
    role: Advisory
    path: spec.listeners[].tls.certificateRefs[]
    defaults: {kind: Secret}
    needsGrant: true
    perPart: true
