apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: domainmapping.serving.knative.dev}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=knative-serving,app.kubernetes.io/component=controller
  target: {group: serving.knative.dev, kind: DomainMapping}
  references:
  - name: traffic
    role: Backend
    path: spec.ref
    defaults: {group: serving.knative.dev, kind: Service}
    kinds: [{group: serving.knative.dev, kind: Route}, {kind: Service}]
  - name: certificate
    role: Advisory
    path: spec.tls.secretName
    defaults: {kind: Secret}
