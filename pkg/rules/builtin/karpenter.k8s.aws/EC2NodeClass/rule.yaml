apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: ec2nodeclass.karpenter.k8s.aws}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=karpenter
  target: {group: karpenter.k8s.aws, kind: EC2NodeClass}
