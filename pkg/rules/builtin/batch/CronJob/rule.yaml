apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: cronjob.batch}
spec:
  target: {group: batch, kind: CronJob}
  podTemplate: spec.jobTemplate.spec.template
  ignoreChanges: [spec.suspend]
  references:
  - name: volume
    role: Parent
    path: spec.jobTemplate.spec.template.spec.volumes[].persistentVolumeClaim
    nameField: claimName
    defaults: {kind: PersistentVolumeClaim}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.jobTemplate.spec.template.spec.imagePullSecrets[]"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.jobTemplate.spec.template.spec.volumes[].secret", nameField: secretName}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.jobTemplate.spec.template.spec.volumes[].projected.sources[].secret"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.jobTemplate.spec.template.spec.containers[].envFrom[].secretRef"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.jobTemplate.spec.template.spec.containers[].env[].valueFrom.secretKeyRef"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.jobTemplate.spec.template.spec.initContainers[].envFrom[].secretRef"}
  - {name: secret, role: Advisory, defaults: {kind: Secret}, path: "spec.jobTemplate.spec.template.spec.initContainers[].env[].valueFrom.secretKeyRef"}
