apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: endpointslice.discovery.k8s.io}
spec:
  target: {group: discovery.k8s.io, kind: EndpointSlice}
  provides: {kind: Service, nameLabel: kubernetes.io/service-name}
  ignoreChanges: [endpoints, ports]
