apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: gatewayclass.gateway.networking.k8s.io}
spec:
  target: {group: gateway.networking.k8s.io, kind: GatewayClass}
