apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
# Only what runs inside the cluster's network namespace can reach this kubelet.
authentication:
  anonymous: {enabled: true}
  webhook: {enabled: false}
authorization: {mode: AlwaysAllow}
# The machine is not the kubelet's to manage: not its cgroups, swap, firewall or disk.
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
makeIPTablesUtilChains: false
evictionHard: {}
imageGCHighThresholdPercent: 100
# Carry on where the kernel log and the OOM score are out of reach.
featureGates: {KubeletInUserNamespace: true}
