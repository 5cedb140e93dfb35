apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: horizontalpodautoscaler.autoscaling}
spec:
  target: {group: autoscaling, kind: HorizontalPodAutoscaler}
  references:
  - name: target
    role: Advisory
    path: spec.scaleTargetRef
    defaults: {group: apps, kind: Deployment}
    kinds: [{group: apps, kind: StatefulSet}, {group: argoproj.io, kind: Rollout}]
  # An autoscaler that lists no metrics scales on CPU.
  - name: metrics
    optIn: true
    defaults: {group: apiregistration.k8s.io, kind: APIService}
    cel: >-
      (!has(object.spec.metrics) || object.spec.metrics.size() == 0 ||
      object.spec.metrics.exists(m, m.type in ['Resource', 'ContainerResource']) ? ['v1beta1.metrics.k8s.io'] : []) +
      (has(object.spec.metrics) && object.spec.metrics.exists(m, m.type == 'External') ? ['v1beta1.external.metrics.k8s.io'] : [])
  # An adapter registers either version of the custom metrics API, or both.
  - name: metrics
    optIn: true
    defaults: {group: apiregistration.k8s.io, kind: APIService}
    mayBeAbsent: true
    cel: >-
      has(object.spec.metrics) && object.spec.metrics.exists(m, m.type in ['Pods', 'Object']) ?
      ['v1beta1.custom.metrics.k8s.io', 'v1beta2.custom.metrics.k8s.io'] : []
