apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: route.serving.knative.dev}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=knative-serving,app.kubernetes.io/component=controller
  target: {group: serving.knative.dev, kind: Route}
  references:
  # A target of 0 percent counts: no traffic is assigned until every target is ready.
  - name: traffic
    role: Backend
    path: spec.traffic[]
    nameField: revisionName
    weightField: percent
    countZeroWeight: true
    defaults: {group: serving.knative.dev, kind: Revision}
  - name: traffic
    role: Backend
    path: spec.traffic[]
    nameField: configurationName
    weightField: percent
    countZeroWeight: true
    defaults: {group: serving.knative.dev, kind: Configuration}
