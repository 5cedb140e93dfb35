apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: catalogsource.operators.coreos.com}
spec:
  target: {group: operators.coreos.com, kind: CatalogSource}
