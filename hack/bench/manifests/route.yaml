apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront
  namespace: prod
  labels: {app.kubernetes.io/name: shop, app.kubernetes.io/part-of: retail, app.kubernetes.io/version: 1.42.0}
  annotations: {example.com/owner: retail-platform, example.com/runbook: "https://wiki.example.com/runbooks/shop"}
spec:
  parentRefs: [{name: edge-1, namespace: infra}]
  hostnames: [shop.example.com, www.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /api}, headers: [{name: x-tier, value: gold}]}]
      filters: [{type: RequestHeaderModifier, requestHeaderModifier: {add: [{name: x-route, value: api}]}}]
      backendRefs: [{name: api, port: 8080}]
    - backendRefs: [{name: web, port: 80}]
