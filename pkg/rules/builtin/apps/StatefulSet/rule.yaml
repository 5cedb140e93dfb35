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
  - {name: configmap, optIn: true, defaults: {kind: ConfigMap}, except: [kube-root-ca.crt], path: "spec.template.spec.volumes[].configMap"}
  - {name: configmap, optIn: true, defaults: {kind: ConfigMap}, except: [kube-root-ca.crt], path: "spec.template.spec.volumes[].projected.sources[].configMap"}
  - {name: configmap, optIn: true, defaults: {kind: ConfigMap}, except: [kube-root-ca.crt], path: "spec.template.spec.containers[].envFrom[].configMapRef"}
  - {name: configmap, optIn: true, defaults: {kind: ConfigMap}, except: [kube-root-ca.crt], path: "spec.template.spec.containers[].env[].valueFrom.configMapKeyRef"}
  - {name: configmap, optIn: true, defaults: {kind: ConfigMap}, except: [kube-root-ca.crt], path: "spec.template.spec.initContainers[].envFrom[].configMapRef"}
  - {name: configmap, optIn: true, defaults: {kind: ConfigMap}, except: [kube-root-ca.crt], path: "spec.template.spec.initContainers[].env[].valueFrom.configMapKeyRef"}
  - name: service-account
    optIn: true
    defaults: {kind: ServiceAccount}
    path: spec.template.spec.serviceAccountName
    except: [default]
  - name: priority-class
    optIn: true
    defaults: {group: scheduling.k8s.io, kind: PriorityClass}
    path: spec.template.spec.priorityClassName
    except: [system-cluster-critical, system-node-critical]
  - name: runtime-class
    optIn: true
    defaults: {group: node.k8s.io, kind: RuntimeClass}
    path: spec.template.spec.runtimeClassName
  - name: storage-class
    optIn: true
    defaults: {group: storage.k8s.io, kind: StorageClass}
    path: spec.volumeClaimTemplates[].spec.storageClassName
