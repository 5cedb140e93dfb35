apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: blog}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [blog.example.com]
