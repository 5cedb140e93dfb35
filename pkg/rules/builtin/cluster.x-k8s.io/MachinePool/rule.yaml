apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: machinepool.cluster.x-k8s.io}
spec:
  controller:
    workloads:
    - selector: cluster.x-k8s.io/provider=cluster-api,control-plane=controller-manager
  target: {group: cluster.x-k8s.io, kind: MachinePool}
  ignoreChanges: [spec.replicas, spec.providerIDList]
  references:
  # Never the workers: broken ones would block their own replacement.
  - name: cluster
    role: Parent
    path: spec.clusterName
    defaults: {group: cluster.x-k8s.io, kind: Cluster, part: controlPlane}
  # Providers do nothing until this object has become their owner.
  - name: infrastructure
    role: Advisory
    path: spec.template.spec.infrastructureRef
    defaults: {group: infrastructure.cluster.x-k8s.io}
  - name: bootstrap
    role: Advisory
    path: spec.template.spec.bootstrap.configRef
    defaults: {group: bootstrap.cluster.x-k8s.io}
