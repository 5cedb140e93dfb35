apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: customresourcedefinition.apiextensions.k8s.io}
spec:
  target: {group: apiextensions.k8s.io, kind: CustomResourceDefinition}
