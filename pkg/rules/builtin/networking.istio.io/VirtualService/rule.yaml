apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: virtualservice.networking.istio.io}
spec:
  target: {group: networking.istio.io, kind: VirtualService}
  references:
  # A gateway is written name, namespace/name, ./name or name.namespace.svc.cluster.local. mesh stands for the sidecars.
  - name: istio-gateway
    optIn: true
    defaults: {group: networking.istio.io, kind: Gateway}
    cel: >-
      !has(object.spec) || !has(object.spec.gateways) ? [] : object.spec.gateways.filter(g, g != 'mesh').map(g,
      g.contains('/') ? {'name': g.split('/')[1], 'namespace': g.startsWith('./') ? '' : g.split('/')[0]} :
      g.contains('.') ? {'name': g.split('.')[0], 'namespace': g.split('.')[1]} : {'name': g})
