apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: nodepool.karpenter.sh}
spec:
  target: {group: karpenter.sh, kind: NodePool}
  references:
  - name: node-class
    optIn: true
    defaults: {group: karpenter.k8s.aws, kind: EC2NodeClass}
    path: spec.template.spec.nodeClassRef
    kinds: [{group: "*", kind: "*NodeClass"}]
