apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: persistentvolumeclaim}
spec:
  target: {kind: PersistentVolumeClaim}
  references:
  # A claim that picks an existing volume needs no StorageClass: the name is only matched.
  - name: storage-class
    optIn: true
    defaults: {group: storage.k8s.io, kind: StorageClass}
    path: spec.storageClassName
    unless: >-
      has(object.spec.selector) || has(object.spec.volumeName) && object.spec.volumeName != ''
