apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: perconaxtradbcluster.pxc.percona.com}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name in (pxc-operator,percona-xtradb-cluster-operator)
  target: {group: pxc.percona.com, kind: PerconaXtraDBCluster}
  ignoreChanges: [spec.pause]
