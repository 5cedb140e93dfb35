apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: scaledobject.keda.sh}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=keda-operator
  target: {group: keda.sh, kind: ScaledObject}
  references:
  - name: target
    role: Advisory
    path: spec.scaleTargetRef
    defaults: {group: apps, kind: Deployment}
    kinds: [{group: apps, kind: StatefulSet}, {group: argoproj.io, kind: Rollout}]
