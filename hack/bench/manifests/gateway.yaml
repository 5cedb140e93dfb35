apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: NAME
  namespace: infra
  labels: {app.kubernetes.io/name: NAME, app.kubernetes.io/part-of: edge}
spec:
  gatewayClassName: shared
  listeners:
    - {name: http, protocol: HTTP, port: 80, allowedRoutes: &all {namespaces: {from: All}}}
    - name: https
      protocol: HTTPS
      port: 443
      hostname: "*.example.com"
      tls: {mode: Terminate, certificateRefs: [{group: "", kind: Secret, name: NAME-tls}]}
      allowedRoutes: *all
status:
  addresses: [{type: IPAddress, value: 192.0.2.1}]
  conditions:
    - &accepted {type: Accepted, status: STATUS, reason: REASON, message: The controller has looked at NAME, lastTransitionTime: "NOW"}
    - &programmed {<<: *accepted, type: Programmed}
  listeners:
    - &listener
      name: http
      attachedRoutes: 3
      supportedKinds: [{group: gateway.networking.k8s.io, kind: HTTPRoute}]
      conditions: [*accepted, *programmed, {<<: *accepted, type: ResolvedRefs}]
    - {<<: *listener, name: https}
