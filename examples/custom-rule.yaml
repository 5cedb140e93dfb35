# Teaches healthgate two kinds of your own: a Widget needs its Factory, and a Factory can jam.
# The chart's two gates then cover Widgets.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: healthgate-factories
  labels: {healthgate.dev/aggregate-to-reader: "true"}
rules:
  - {apiGroups: [example.com], resources: [factories], verbs: [get, list, watch]}
---
apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata:
  name: factories
spec:
  target: {group: example.com, kind: Factory}
  health:
    lua: |
      local status = obj.status or {}
      if status.phase == "Running" then return {status = "Healthy"} end
      if status.phase == "Jammed" then return {status = "Degraded", message = "a belt is jammed"} end
      return {status = "Progressing", message = "warming up", degradedAfter = "20m"}
---
apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata:
  name: widgets
spec:
  target: {group: example.com, kind: Widget}
  references:
    - name: factory
      path: spec.lines[].factoryRef
      defaults: {group: example.com, kind: Factory}
  ignoreChanges: [spec.replicas]
