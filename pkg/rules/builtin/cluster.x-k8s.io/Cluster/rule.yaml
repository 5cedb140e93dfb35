apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: cluster.cluster.x-k8s.io}
spec:
  controller:
    workloads:
    - selector: cluster.x-k8s.io/provider=cluster-api,control-plane=controller-manager
  target: {group: cluster.x-k8s.io, kind: Cluster}
  ignoreChanges: [spec.paused]
