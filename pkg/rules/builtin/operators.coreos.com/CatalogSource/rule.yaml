apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: catalogsource.operators.coreos.com}
spec:
  controller:
    workloads:
    - selector: app=catalog-operator
  target: {group: operators.coreos.com, kind: CatalogSource}
