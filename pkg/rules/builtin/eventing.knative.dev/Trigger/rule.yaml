apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: trigger.eventing.knative.dev}
spec:
  target: {group: eventing.knative.dev, kind: Trigger}
  references:
  - name: broker
    optIn: true
    defaults: {group: eventing.knative.dev, kind: Broker}
    path: spec.broker
