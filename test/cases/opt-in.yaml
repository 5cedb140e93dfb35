# Model-written. Each opt-in reference of the built-in rules: where it warns, and where it is silent.
cases:
- name: "a Deployment's ConfigMap (volume) that is absent warns"
  expect: {decision: "Warn", says: ["settings"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "v", configMap: {name: "settings"}}]}}}}
- name: "a Deployment's ConfigMap (volume) that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "v", configMap: {name: "settings"}}]}}}}
  state:
  - {apiVersion: "v1", kind: "ConfigMap", metadata: {name: "settings", namespace: "shop"}}
- name: "a Deployment's optional ConfigMap (volume) is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "v", configMap: {name: "settings", optional: true}}]}}}}
- name: "a StatefulSet's ConfigMap (projected volume) that is absent warns"
  expect: {decision: "Warn", says: ["settings"]}
  apply: {apiVersion: "apps/v1", kind: "StatefulSet", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "v", projected: {sources: [{configMap: {name: "settings"}}]}}]}}}}
- name: "a StatefulSet's ConfigMap (projected volume) that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "StatefulSet", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "v", projected: {sources: [{configMap: {name: "settings"}}]}}]}}}}
  state:
  - {apiVersion: "v1", kind: "ConfigMap", metadata: {name: "settings", namespace: "shop"}}
- name: "a StatefulSet's optional ConfigMap (projected volume) is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "StatefulSet", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "v", projected: {sources: [{configMap: {name: "settings", optional: true}}]}}]}}}}
- name: "a DaemonSet's ConfigMap (containers envFrom) that is absent warns"
  expect: {decision: "Warn", says: ["settings"]}
  apply: {apiVersion: "apps/v1", kind: "DaemonSet", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "c", image: "app:2", envFrom: [{configMapRef: {name: "settings"}}]}]}}}}
- name: "a DaemonSet's ConfigMap (containers envFrom) that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "DaemonSet", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "c", image: "app:2", envFrom: [{configMapRef: {name: "settings"}}]}]}}}}
  state:
  - {apiVersion: "v1", kind: "ConfigMap", metadata: {name: "settings", namespace: "shop"}}
- name: "a DaemonSet's optional ConfigMap (containers envFrom) is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "DaemonSet", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "c", image: "app:2", envFrom: [{configMapRef: {name: "settings", optional: true}}]}]}}}}
- name: "a Rollout's ConfigMap (containers env) that is absent warns"
  expect: {decision: "Warn", says: ["settings"]}
  apply: {apiVersion: "argoproj.io/v1alpha1", kind: "Rollout", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "c", image: "app:2", env: [{name: "A", valueFrom: {configMapKeyRef: {name: "settings", key: "a"}}}]}]}}}}
- name: "a Rollout's ConfigMap (containers env) that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "argoproj.io/v1alpha1", kind: "Rollout", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "c", image: "app:2", env: [{name: "A", valueFrom: {configMapKeyRef: {name: "settings", key: "a"}}}]}]}}}}
  state:
  - {apiVersion: "v1", kind: "ConfigMap", metadata: {name: "settings", namespace: "shop"}}
- name: "a Rollout's optional ConfigMap (containers env) is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "argoproj.io/v1alpha1", kind: "Rollout", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "c", image: "app:2", env: [{name: "A", valueFrom: {configMapKeyRef: {name: "settings", optional: true, key: "a"}}}]}]}}}}
- name: "a Job's ConfigMap (initContainers envFrom) that is absent warns"
  expect: {decision: "Warn", says: ["settings"]}
  apply: {apiVersion: "batch/v1", kind: "Job", metadata: {name: "api", namespace: "shop"}, spec: {template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], initContainers: [{name: "c", image: "app:2", envFrom: [{configMapRef: {name: "settings"}}]}]}}}}
- name: "a Job's ConfigMap (initContainers envFrom) that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "batch/v1", kind: "Job", metadata: {name: "api", namespace: "shop"}, spec: {template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], initContainers: [{name: "c", image: "app:2", envFrom: [{configMapRef: {name: "settings"}}]}]}}}}
  state:
  - {apiVersion: "v1", kind: "ConfigMap", metadata: {name: "settings", namespace: "shop"}}
- name: "a Job's optional ConfigMap (initContainers envFrom) is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "batch/v1", kind: "Job", metadata: {name: "api", namespace: "shop"}, spec: {template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], initContainers: [{name: "c", image: "app:2", envFrom: [{configMapRef: {name: "settings", optional: true}}]}]}}}}
- name: "a CronJob's ConfigMap (initContainers env) that is absent warns"
  expect: {decision: "Warn", says: ["settings"]}
  apply: {apiVersion: "batch/v1", kind: "CronJob", metadata: {name: "api", namespace: "shop"}, spec: {schedule: "@daily", jobTemplate: {spec: {template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], initContainers: [{name: "c", image: "app:2", env: [{name: "A", valueFrom: {configMapKeyRef: {name: "settings", key: "a"}}}]}]}}}}}}
- name: "a CronJob's ConfigMap (initContainers env) that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "batch/v1", kind: "CronJob", metadata: {name: "api", namespace: "shop"}, spec: {schedule: "@daily", jobTemplate: {spec: {template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], initContainers: [{name: "c", image: "app:2", env: [{name: "A", valueFrom: {configMapKeyRef: {name: "settings", key: "a"}}}]}]}}}}}}
  state:
  - {apiVersion: "v1", kind: "ConfigMap", metadata: {name: "settings", namespace: "shop"}}
- name: "a CronJob's optional ConfigMap (initContainers env) is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "batch/v1", kind: "CronJob", metadata: {name: "api", namespace: "shop"}, spec: {schedule: "@daily", jobTemplate: {spec: {template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], initContainers: [{name: "c", image: "app:2", env: [{name: "A", valueFrom: {configMapKeyRef: {name: "settings", optional: true, key: "a"}}}]}]}}}}}}
- name: "what every cluster has is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], serviceAccountName: "default", priorityClassName: "system-node-critical", volumes: [{name: "v", configMap: {name: "kube-root-ca.crt"}}]}}}}
- name: "a ServiceAccount that is absent warns"
  expect: {decision: "Warn", says: ["runner"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], serviceAccountName: "runner"}}}}
- name: "a ServiceAccount that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], serviceAccountName: "runner"}}}}
  state:
  - {apiVersion: "v1", kind: "ServiceAccount", metadata: {name: "runner", namespace: "shop"}}
- name: "a PriorityClass that is absent warns"
  expect: {decision: "Warn", says: ["urgent"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], priorityClassName: "urgent"}}}}
- name: "a PriorityClass that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], priorityClassName: "urgent"}}}}
  state:
  - {apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: {name: "urgent"}}
- name: "a RuntimeClass that is absent warns"
  expect: {decision: "Warn", says: ["gvisor"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], runtimeClassName: "gvisor"}}}}
- name: "a RuntimeClass that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], runtimeClassName: "gvisor"}}}}
  state:
  - {apiVersion: "node.k8s.io/v1", kind: "RuntimeClass", metadata: {name: "gvisor"}}
- name: "a gate that denies on Missing only warns of a ConfigMap"
  expect: {decision: "Warn", says: ["settings"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "v", configMap: {name: "settings"}}]}}}}
  state:
  - {apiVersion: "healthgate.dev/v1alpha1", kind: "ClusterHealthGate", metadata: {name: "g", generation: 1}, spec: {actions: {missing: "Deny"}}}
- name: "a gate that names configmap denies"
  expect: {decision: "Deny", says: ["settings"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "v", configMap: {name: "settings"}}]}}}}
  state:
  - {apiVersion: "healthgate.dev/v1alpha1", kind: "ClusterHealthGate", metadata: {name: "g", generation: 1}, spec: {actions: {missing: "Deny"}, references: ["configmap"]}}
- name: "a claim's StorageClass that is absent warns"
  expect: {decision: "Warn", says: ["zonal"]}
  apply: {apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: {name: "data", namespace: "shop"}, spec: {storageClassName: "zonal"}}
- name: "a claim's StorageClass that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: {name: "data", namespace: "shop"}, spec: {storageClassName: "zonal"}}
  state:
  - {apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: {name: "zonal"}, volumeBindingMode: "Immediate"}
- name: "a claim of a named volume needs no StorageClass"
  expect: {decision: "Allow"}
  apply: {apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: {name: "data", namespace: "shop"}, spec: {storageClassName: "zonal", volumeName: "pv1"}}
- name: "a claim template's StorageClass that is absent warns"
  expect: {decision: "Warn", says: ["zonal"]}
  apply: {apiVersion: "apps/v1", kind: "StatefulSet", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}]}}, volumeClaimTemplates: [{metadata: {name: "d"}, spec: {storageClassName: "zonal"}}]}}
- name: "a claim template's StorageClass that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "StatefulSet", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}]}}, volumeClaimTemplates: [{metadata: {name: "d"}, spec: {storageClassName: "zonal"}}]}}
  state:
  - {apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: {name: "zonal"}, volumeBindingMode: "Immediate"}
- name: "the first consumer of a claim is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "d", persistentVolumeClaim: {claimName: "data"}}]}}}}
  state:
  - {apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: {name: "data", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {storageClassName: "zonal"}, status: {phase: "Pending"}}
  - {apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: {name: "zonal"}, volumeBindingMode: "WaitForFirstConsumer"}
- name: "a claim that should have bound at once warns"
  expect: {decision: "Warn", says: ["data"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "d", persistentVolumeClaim: {claimName: "data"}}]}}}}
  state:
  - {apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: {name: "data", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {storageClassName: "zonal"}, status: {phase: "Pending"}}
  - {apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: {name: "zonal"}, volumeBindingMode: "Immediate"}
- name: "a claim that has a node and no volume warns"
  expect: {decision: "Warn", says: ["data"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}], volumes: [{name: "d", persistentVolumeClaim: {claimName: "data"}}]}}}}
  state:
  - {apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: {name: "data", namespace: "shop", generation: 1, creationTimestamp: "ago:48h", annotations: {"volume.kubernetes.io/selected-node": "n1"}}, spec: {storageClassName: "zonal"}, status: {phase: "Pending"}}
  - {apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: {name: "zonal"}, volumeBindingMode: "WaitForFirstConsumer"}
- name: "an IngressClass that is absent warns"
  expect: {decision: "Warn", says: ["nginx"]}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {}}, spec: {ingressClassName: "nginx"}}
- name: "an IngressClass that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {}}, spec: {ingressClassName: "nginx"}}
  state:
  - {apiVersion: "networking.k8s.io/v1", kind: "IngressClass", metadata: {name: "nginx"}}
- name: "an Ingress's ClusterIssuer that is absent warns"
  expect: {decision: "Warn", says: ["acme"]}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {"cert-manager.io/cluster-issuer": "acme"}}, spec: {}}
- name: "an Ingress's ClusterIssuer that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {"cert-manager.io/cluster-issuer": "acme"}}, spec: {}}
  state:
  - {apiVersion: "cert-manager.io/v1", kind: "ClusterIssuer", metadata: {name: "acme", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "an Ingress's Issuer that is absent warns"
  expect: {decision: "Warn", says: ["acme"]}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {"cert-manager.io/issuer": "acme"}}, spec: {}}
- name: "an Ingress's Issuer that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {"cert-manager.io/issuer": "acme"}}, spec: {}}
  state:
  - {apiVersion: "cert-manager.io/v1", kind: "Issuer", metadata: {name: "acme", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a ClusterIssuer named by issuer-kind that is absent warns"
  expect: {decision: "Warn", says: ["acme"]}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {"cert-manager.io/issuer": "acme", "cert-manager.io/issuer-kind": "ClusterIssuer"}}, spec: {}}
- name: "a ClusterIssuer named by issuer-kind that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {"cert-manager.io/issuer": "acme", "cert-manager.io/issuer-kind": "ClusterIssuer"}}, spec: {}}
  state:
  - {apiVersion: "cert-manager.io/v1", kind: "ClusterIssuer", metadata: {name: "acme", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "an external issuer is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: {name: "web", namespace: "shop", annotations: {"cert-manager.io/issuer": "pca", "cert-manager.io/issuer-kind": "AWSPCAIssuer", "cert-manager.io/issuer-group": "awspca.cert-manager.io"}}, spec: {}}
- name: "a Gateway's ClusterIssuer that is absent warns"
  expect: {decision: "Warn", says: ["acme"]}
  apply: {apiVersion: "gateway.networking.k8s.io/v1", kind: "Gateway", metadata: {name: "edge", namespace: "shop", annotations: {"cert-manager.io/cluster-issuer": "acme"}}, spec: {gatewayClassName: "std"}}
  state:
  - {apiVersion: "gateway.networking.k8s.io/v1", kind: "GatewayClass", metadata: {name: "std", generation: 1, creationTimestamp: "ago:48h"}, spec: {controllerName: "example.com/c"}, status: {observedGeneration: 1, conditions: [{type: "Accepted", status: "True", reason: "Accepted", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a Gateway's ClusterIssuer that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "gateway.networking.k8s.io/v1", kind: "Gateway", metadata: {name: "edge", namespace: "shop", annotations: {"cert-manager.io/cluster-issuer": "acme"}}, spec: {gatewayClassName: "std"}}
  state:
  - {apiVersion: "gateway.networking.k8s.io/v1", kind: "GatewayClass", metadata: {name: "std", generation: 1, creationTimestamp: "ago:48h"}, spec: {controllerName: "example.com/c"}, status: {observedGeneration: 1, conditions: [{type: "Accepted", status: "True", reason: "Accepted", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
  - {apiVersion: "cert-manager.io/v1", kind: "ClusterIssuer", metadata: {name: "acme", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a metrics API that is absent warns"
  expect: {decision: "Warn", says: ["v1beta1.metrics.k8s.io"]}
  apply: {apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: {name: "api", namespace: "shop"}, spec: {scaleTargetRef: {apiVersion: "apps/v1", kind: "Deployment", name: "api"}, maxReplicas: 5}}
  state:
  - {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}]}}, replicas: 1}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}], replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}}
- name: "a metrics API that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: {name: "api", namespace: "shop"}, spec: {scaleTargetRef: {apiVersion: "apps/v1", kind: "Deployment", name: "api"}, maxReplicas: 5}}
  state:
  - {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}]}}, replicas: 1}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}], replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}}
  - {apiVersion: "apiregistration.k8s.io/v1", kind: "APIService", metadata: {name: "v1beta1.metrics.k8s.io", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "an external metrics API that is absent warns"
  expect: {decision: "Warn", says: ["v1beta1.external.metrics.k8s.io"]}
  apply: {apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: {name: "api", namespace: "shop"}, spec: {scaleTargetRef: {apiVersion: "apps/v1", kind: "Deployment", name: "api"}, maxReplicas: 5, metrics: [{type: "External"}]}}
  state:
  - {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}]}}, replicas: 1}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}], replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}}
- name: "an external metrics API that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: {name: "api", namespace: "shop"}, spec: {scaleTargetRef: {apiVersion: "apps/v1", kind: "Deployment", name: "api"}, maxReplicas: 5, metrics: [{type: "External"}]}}
  state:
  - {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}]}}, replicas: 1}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}], replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}}
  - {apiVersion: "apiregistration.k8s.io/v1", kind: "APIService", metadata: {name: "v1beta1.external.metrics.k8s.io", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "one version of the custom metrics API is enough"
  expect: {decision: "Allow"}
  apply: {apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: {name: "api", namespace: "shop"}, spec: {scaleTargetRef: {apiVersion: "apps/v1", kind: "Deployment", name: "api"}, maxReplicas: 5, metrics: [{type: "Pods"}]}}
  state:
  - {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}]}}, replicas: 1}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}], replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}}
  - {apiVersion: "apiregistration.k8s.io/v1", kind: "APIService", metadata: {name: "v1beta2.custom.metrics.k8s.io", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a custom metrics API that is down warns"
  expect: {decision: "Warn", says: ["custom.metrics"]}
  apply: {apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: {name: "api", namespace: "shop"}, spec: {scaleTargetRef: {apiVersion: "apps/v1", kind: "Deployment", name: "api"}, maxReplicas: 5, metrics: [{type: "Pods"}]}}
  state:
  - {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2"}]}}, replicas: 1}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "True", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}], replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}}
  - {apiVersion: "apiregistration.k8s.io/v1", kind: "APIService", metadata: {name: "v1beta2.custom.metrics.k8s.io", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Available", status: "False", reason: "Available", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a KafkaTopic's Kafka that is absent warns"
  expect: {decision: "Warn", says: ["main"]}
  apply: {apiVersion: "kafka.strimzi.io/v1beta2", kind: "KafkaTopic", metadata: {name: "x", namespace: "shop", labels: {"strimzi.io/cluster": "main"}}, spec: {}}
- name: "a KafkaTopic's Kafka that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "kafka.strimzi.io/v1beta2", kind: "KafkaTopic", metadata: {name: "x", namespace: "shop", labels: {"strimzi.io/cluster": "main"}}, spec: {}}
  state:
  - {apiVersion: "kafka.strimzi.io/v1beta2", kind: "Kafka", metadata: {name: "main", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a KafkaUser's Kafka that is absent warns"
  expect: {decision: "Warn", says: ["main"]}
  apply: {apiVersion: "kafka.strimzi.io/v1beta2", kind: "KafkaUser", metadata: {name: "x", namespace: "shop", labels: {"strimzi.io/cluster": "main"}}, spec: {}}
- name: "a KafkaUser's Kafka that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "kafka.strimzi.io/v1beta2", kind: "KafkaUser", metadata: {name: "x", namespace: "shop", labels: {"strimzi.io/cluster": "main"}}, spec: {}}
  state:
  - {apiVersion: "kafka.strimzi.io/v1beta2", kind: "Kafka", metadata: {name: "main", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a KafkaRebalance's Kafka that is absent warns"
  expect: {decision: "Warn", says: ["main"]}
  apply: {apiVersion: "kafka.strimzi.io/v1beta2", kind: "KafkaRebalance", metadata: {name: "x", namespace: "shop", labels: {"strimzi.io/cluster": "main"}}, spec: {}}
- name: "a KafkaRebalance's Kafka that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "kafka.strimzi.io/v1beta2", kind: "KafkaRebalance", metadata: {name: "x", namespace: "shop", labels: {"strimzi.io/cluster": "main"}}, spec: {}}
  state:
  - {apiVersion: "kafka.strimzi.io/v1beta2", kind: "Kafka", metadata: {name: "main", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a NodePool's class that is absent warns"
  expect: {decision: "Warn", says: ["general"]}
  apply: {apiVersion: "karpenter.sh/v1", kind: "NodePool", metadata: {name: "pool"}, spec: {template: {spec: {nodeClassRef: {group: "karpenter.k8s.aws", kind: "EC2NodeClass", name: "general"}}}}}
- name: "a NodePool's class that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "karpenter.sh/v1", kind: "NodePool", metadata: {name: "pool"}, spec: {template: {spec: {nodeClassRef: {group: "karpenter.k8s.aws", kind: "EC2NodeClass", name: "general"}}}}}
  state:
  - {apiVersion: "karpenter.k8s.aws/v1", kind: "EC2NodeClass", metadata: {name: "general", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "a CatalogSource that is absent warns"
  expect: {decision: "Warn", says: ["community"]}
  apply: {apiVersion: "operators.coreos.com/v1alpha1", kind: "Subscription", metadata: {name: "x", namespace: "shop"}, spec: {source: "community", sourceNamespace: "olm"}}
- name: "a CatalogSource that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "operators.coreos.com/v1alpha1", kind: "Subscription", metadata: {name: "x", namespace: "shop"}, spec: {source: "community", sourceNamespace: "olm"}}
  state:
  - {apiVersion: "operators.coreos.com/v1alpha1", kind: "CatalogSource", metadata: {name: "community", namespace: "olm", generation: 1, creationTimestamp: "ago:48h"}, spec: {sourceType: "grpc"}, status: {connectionState: {lastObservedState: "READY"}}}
- name: "a Broker that is absent warns"
  expect: {decision: "Warn", says: ["orders"]}
  apply: {apiVersion: "eventing.knative.dev/v1", kind: "Trigger", metadata: {name: "x", namespace: "shop"}, spec: {broker: "orders"}}
- name: "a Broker that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "eventing.knative.dev/v1", kind: "Trigger", metadata: {name: "x", namespace: "shop"}, spec: {broker: "orders"}}
  state:
  - {apiVersion: "eventing.knative.dev/v1", kind: "Broker", metadata: {name: "orders", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, status: {observedGeneration: 1, conditions: [{type: "Ready", status: "True", reason: "Ready", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
- name: "the Istio Gateway public that is absent warns"
  expect: {decision: "Warn", says: ["public"]}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["public"]}}
- name: "the Istio Gateway public that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["public"]}}
  state:
  - {apiVersion: "networking.istio.io/v1", kind: "Gateway", metadata: {name: "public", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {}}
- name: "the Istio Gateway ./public that is absent warns"
  expect: {decision: "Warn", says: ["public"]}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["./public"]}}
- name: "the Istio Gateway ./public that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["./public"]}}
  state:
  - {apiVersion: "networking.istio.io/v1", kind: "Gateway", metadata: {name: "public", namespace: "shop", generation: 1, creationTimestamp: "ago:48h"}, spec: {}}
- name: "the Istio Gateway infra/public that is absent warns"
  expect: {decision: "Warn", says: ["public"]}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["infra/public"]}}
- name: "the Istio Gateway infra/public that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["infra/public"]}}
  state:
  - {apiVersion: "networking.istio.io/v1", kind: "Gateway", metadata: {name: "public", namespace: "infra", generation: 1, creationTimestamp: "ago:48h"}, spec: {}}
- name: "the Istio Gateway public.infra.svc.cluster.local that is absent warns"
  expect: {decision: "Warn", says: ["public"]}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["public.infra.svc.cluster.local"]}}
- name: "the Istio Gateway public.infra.svc.cluster.local that is there is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["public.infra.svc.cluster.local"]}}
  state:
  - {apiVersion: "networking.istio.io/v1", kind: "Gateway", metadata: {name: "public", namespace: "infra", generation: 1, creationTimestamp: "ago:48h"}, spec: {}}
- name: "mesh is no Gateway"
  expect: {decision: "Allow"}
  apply: {apiVersion: "networking.istio.io/v1", kind: "VirtualService", metadata: {name: "web", namespace: "shop"}, spec: {gateways: ["mesh"]}}
- name: "a conversion webhook that is down warns"
  expect: {decision: "Warn", says: ["convert"]}
  apply: {apiVersion: "example.com/v1", kind: "Widget", metadata: {name: "w", namespace: "shop"}, spec: {size: 1}}
  state:
  - {apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", metadata: {name: "widgets.example.com", generation: 1, creationTimestamp: "ago:48h"}, spec: {group: "example.com", scope: "Namespaced", names: {kind: "Widget", plural: "widgets"}, versions: [{name: "v1beta1", served: true}, {name: "v1", served: true}], conversion: {strategy: "Webhook", webhook: {clientConfig: {service: {name: "convert", namespace: "ops"}}}}}, status: {observedGeneration: 1, conditions: [{type: "Established", status: "True", reason: "Established", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
  - {apiVersion: "v1", kind: "Service", metadata: {name: "convert", namespace: "ops"}, spec: {selector: {app: "convert"}}}
  - {apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice", metadata: {name: "convert-1", namespace: "ops", generation: 1, creationTimestamp: "ago:48h", labels: {"kubernetes.io/service-name": "convert"}, annotations: {"endpoints.kubernetes.io/last-change-trigger-time": "ago:1h"}}, addressType: "IPv4", endpoints: [{addresses: ["10.0.0.1"], conditions: {ready: false}}]}
- name: "a conversion webhook that is up is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "example.com/v1", kind: "Widget", metadata: {name: "w", namespace: "shop"}, spec: {size: 1}}
  state:
  - {apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", metadata: {name: "widgets.example.com", generation: 1, creationTimestamp: "ago:48h"}, spec: {group: "example.com", scope: "Namespaced", names: {kind: "Widget", plural: "widgets"}, versions: [{name: "v1beta1", served: true}, {name: "v1", served: true}], conversion: {strategy: "Webhook", webhook: {clientConfig: {service: {name: "convert", namespace: "ops"}}}}}, status: {observedGeneration: 1, conditions: [{type: "Established", status: "True", reason: "Established", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
  - {apiVersion: "v1", kind: "Service", metadata: {name: "convert", namespace: "ops"}, spec: {selector: {app: "convert"}}}
  - {apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice", metadata: {name: "convert-1", namespace: "ops", generation: 1, creationTimestamp: "ago:48h", labels: {"kubernetes.io/service-name": "convert"}, annotations: {"endpoints.kubernetes.io/last-change-trigger-time": "ago:1h"}}, addressType: "IPv4", endpoints: [{addresses: ["10.0.0.1"], conditions: {ready: true}}]}
- name: "one served version needs no conversion"
  expect: {decision: "Allow"}
  apply: {apiVersion: "example.com/v1", kind: "Widget", metadata: {name: "w", namespace: "shop"}, spec: {size: 1}}
  state:
  - {apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", metadata: {name: "widgets.example.com", generation: 1, creationTimestamp: "ago:48h"}, spec: {group: "example.com", scope: "Namespaced", names: {kind: "Widget", plural: "widgets"}, versions: [{name: "v1beta1", served: false}, {name: "v1", served: true}], conversion: {strategy: "Webhook", webhook: {clientConfig: {service: {name: "convert", namespace: "ops"}}}}}, status: {observedGeneration: 1, conditions: [{type: "Established", status: "True", reason: "Established", lastTransitionTime: "ago:5h", observedGeneration: 1}]}}
  - {apiVersion: "v1", kind: "Service", metadata: {name: "convert", namespace: "ops"}, spec: {selector: {app: "convert"}}}
  - {apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice", metadata: {name: "convert-1", namespace: "ops", generation: 1, creationTimestamp: "ago:48h", labels: {"kubernetes.io/service-name": "convert"}, annotations: {"endpoints.kubernetes.io/last-change-trigger-time": "ago:1h"}}, addressType: "IPv4", endpoints: [{addresses: ["10.0.0.1"], conditions: {ready: false}}]}
- name: "a rollout ahead of its changed ExternalSecret warns"
  expect: {decision: "Warn", says: ["db-login"]}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2", envFrom: [{secretRef: {name: "db-login"}}]}]}}}}
  state:
  - {apiVersion: "external-secrets.io/v1", kind: "ExternalSecret", metadata: {name: "db-login", namespace: "shop", generation: 2, creationTimestamp: "ago:48h"}, spec: {}, status: {refreshTime: "ago:20m", syncedResourceVersion: "1-5f2c", conditions: [{type: "Ready", status: "True", reason: "SecretSynced", lastTransitionTime: "ago:40h"}]}}
- name: "a rollout after its ExternalSecret has synced is silent"
  expect: {decision: "Allow"}
  apply: {apiVersion: "apps/v1", kind: "Deployment", metadata: {name: "api", namespace: "shop"}, spec: {selector: {matchLabels: {app: "api"}}, template: {metadata: {labels: {app: "api"}}, spec: {containers: [{name: "app", image: "app:2", envFrom: [{secretRef: {name: "db-login"}}]}]}}}}
  state:
  - {apiVersion: "external-secrets.io/v1", kind: "ExternalSecret", metadata: {name: "db-login", namespace: "shop", generation: 2, creationTimestamp: "ago:48h"}, spec: {}, status: {refreshTime: "ago:20m", syncedResourceVersion: "2-9ab1", conditions: [{type: "Ready", status: "True", reason: "SecretSynced", lastTransitionTime: "ago:40h"}]}}
