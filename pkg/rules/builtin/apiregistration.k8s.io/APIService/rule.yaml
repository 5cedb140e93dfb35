apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: apiservice.apiregistration.k8s.io}
spec:
  target: {group: apiregistration.k8s.io, kind: APIService}
