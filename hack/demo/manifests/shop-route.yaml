apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [shop.example.com]
