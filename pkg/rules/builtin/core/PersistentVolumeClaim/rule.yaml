apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: persistentvolumeclaim}
spec:
  target: {kind: PersistentVolumeClaim}
