# In production, a route sends more traffic only to a Service that has a ready endpoint.
# Taking traffic away always passes, so a canary can be aborted.
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata:
  name: canary
spec:
  match:
    kinds: [{group: gateway.networking.k8s.io, kind: HTTPRoute}]
    namespaceSelector:
      matchLabels: {env: prod}
  references: [backend]
  actions:
    progressing: Deny
    missing: Deny
