apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: job.batch}
spec:
  target: {group: batch, kind: Job}
  podTemplate: spec.template
  ignoreChanges: [spec.parallelism, spec.suspend]
  references:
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
