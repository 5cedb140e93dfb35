apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: rollout.argoproj.io}
spec:
  controller:
    workloads:
    - selector: app.kubernetes.io/name=argo-rollouts,app.kubernetes.io/component=rollouts-controller
  target: {group: argoproj.io, kind: Rollout}
  podTemplate: spec.template
  podTemplateFrom: spec.workloadRef
  revisions:
    group: apps
    kind: ReplicaSet
    podTemplate: spec.template
    selector: spec.selector
    ignore: [metadata.labels.rollouts-pod-template-hash, 'metadata.annotations["argo-rollouts.argoproj.io/restartedAt"]']
  ignoreChanges: [spec.replicas, spec.paused, spec.restartAt]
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
