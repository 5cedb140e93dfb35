apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: service.serving.knative.dev}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=knative-serving,app.kubernetes.io/component=controller
  target: {group: serving.knative.dev, kind: Service}
  podTemplate: spec.template
  references:
  - name: traffic
    role: Backend
    path: spec.traffic[]
    nameField: revisionName
    weightField: percent
    countZeroWeight: true
    defaults: {group: serving.knative.dev, kind: Revision}
    # The revision that this change creates has the template's name, or else the next number. Where
    # the status does not tell the last number, the generation stands in for the next.
    unless: >-
      object.?spec.?template.?metadata.?name.orValue('') != ''
      ? self.revisionName == object.spec.template.metadata.name
      : [object.?status.?latestCreatedRevisionName.orValue('').find('-[0-9]{5}$')].all(last,
        self.revisionName == object.metadata.?name.orValue('') + '-' + string(100000 +
          (last != '' ? 1 - int(last) : int(object.metadata.?generation.orValue(1)))).substring(1))
