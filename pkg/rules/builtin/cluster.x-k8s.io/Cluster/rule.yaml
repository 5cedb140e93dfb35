apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: cluster.cluster.x-k8s.io}
spec:
  target: {group: cluster.x-k8s.io, kind: Cluster}
  ignoreChanges: [spec.paused]
