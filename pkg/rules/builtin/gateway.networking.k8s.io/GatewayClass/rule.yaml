apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: gatewayclass.gateway.networking.k8s.io}
spec:
  controller:
    namePath: spec.controllerName
    workloads:
    - name: traefik.io/gateway-controller
      selector: app.kubernetes.io/name=traefik
    - name: projectcontour.io/gateway-controller
      selector: app.kubernetes.io/name=contour,app.kubernetes.io/component in (contour,ingress-controller)
    - name: projectcontour.io/gateway-controller
      selector: app=contour
    - name: istio.io/gateway-controller
      selector: app=istiod
    - name: gateway.envoyproxy.io/gatewayclass-controller
      selector: control-plane=envoy-gateway
    - name: gateway.nginx.org/nginx-gateway-controller
      selector: app.kubernetes.io/name in (nginx-gateway-fabric,nginx-gateway)
    - name: io.cilium/gateway-controller
      selector: io.cilium/app=operator
    - name: konghq.com/kic-gateway-controller
      selector: app.kubernetes.io/name in (kong,controller),app.kubernetes.io/component=app
    - name: konghq.com/kic-gateway-controller
      selector: app=ingress-kong
  target: {group: gateway.networking.k8s.io, kind: GatewayClass}
