apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: statefulset.apps}
spec:
  target: {group: apps, kind: StatefulSet}
  podTemplate: spec.template
  revisions: {group: apps, kind: ControllerRevision, podTemplate: data.spec.template, selector: spec.selector}
  ignoreChanges: [spec.replicas]
  references:
  - name: volume
    role: Parent
    path: spec.template.spec.volumes[].persistentVolumeClaim
    nameField: claimName
    defaults: {kind: PersistentVolumeClaim}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.template.spec.imagePullSecrets[]"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.template.spec.volumes[].secret", nameField: secretName}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.template.spec.volumes[].projected.sources[].secret"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.template.spec.containers[].envFrom[].secretRef"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.template.spec.containers[].env[].valueFrom.secretKeyRef"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.template.spec.initContainers[].envFrom[].secretRef"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.template.spec.initContainers[].env[].valueFrom.secretKeyRef"}
