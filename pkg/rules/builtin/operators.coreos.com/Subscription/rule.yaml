apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: subscription.operators.coreos.com}
spec:
  controller:
    workloads:
    - selector: app=catalog-operator
  target: {group: operators.coreos.com, kind: Subscription}
  references:
  - name: catalog
    optIn: true
    defaults: {group: operators.coreos.com, kind: CatalogSource}
    cel: >-
      has(object.spec) && has(object.spec.source) ?
      [{'name': object.spec.source, 'namespace': has(object.spec.sourceNamespace) ? object.spec.sourceNamespace : ''}] : []
