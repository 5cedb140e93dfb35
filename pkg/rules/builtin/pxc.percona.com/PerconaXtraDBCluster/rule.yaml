apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: perconaxtradbcluster.pxc.percona.com}
spec:
  target: {group: pxc.percona.com, kind: PerconaXtraDBCluster}
  ignoreChanges: [spec.pause]
