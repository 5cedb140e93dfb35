# Model-written cases: what the controllers of workloads, databases and the like write on their way up,
# while they still serve, and in an outage.
fixtures:
  metadata:
  - &old {name: x, namespace: shop, generation: 1, creationTimestamp: "ago:48h"}
  - &new {<<: *old, creationTimestamp: "ago:5s"}
  - &edited {<<: *old, generation: 2}
  - &statusWrite {manager: controller, operation: Update, subresource: status, time: "ago:3h", fieldsType: FieldsV1, fieldsV1: {"f:status": {}}}
  - &specWrite {manager: helm, operation: Update, time: "ago:2s", fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}
  - &longUnchanged {<<: *old, managedFields: [*statusWrite, {<<: *specWrite, fieldsV1: {"f:metadata": {"f:annotations": {}}}}]}
  - &justReported {<<: *old, managedFields: [{<<: *statusWrite, time: "ago:5s"}]}
  conditions:
  - &ready {type: Ready, status: "True", lastTransitionTime: "ago:40h"}
  - &unready {type: Ready, status: "False", lastTransitionTime: "ago:3h"}
  - &justUnready {<<: *unready, lastTransitionTime: "ago:3s"}
  objects:
  - &template {metadata: {labels: {app: x}}, spec: {containers: [{name: app, image: "app:1"}]}}
  - &deployment {apiVersion: apps/v1, kind: Deployment, metadata: *old, spec: {replicas: 1, template: *template}}
  - &podless
    <<: *deployment
    status:
      observedGeneration: 1
      replicas: 1
      updatedReplicas: 1
      unavailableReplicas: 1
      conditions: [{<<: *ready, type: Available}, {<<: *ready, type: Progressing, reason: NewReplicaSetAvailable}]
  - &starting
    <<: *deployment
    metadata: *new
    status:
      observedGeneration: 1
      conditions: [{<<: *justUnready, type: Available}, {type: Progressing, status: "True", reason: ReplicaSetUpdated}]
  - &service {apiVersion: v1, kind: Service, metadata: {name: x, namespace: shop, creationTimestamp: "ago:48h"}, spec: {selector: {app: x}}}
  - &ingress {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web, namespace: shop}, spec: {defaultBackend: {service: {name: x}}}}
  - &store {apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: *old, status: {conditions: [{<<: *unready, message: login refused}]}}
  - &externalSecret {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: login, namespace: shop}, spec: {secretStoreRef: {name: x}}}
  - &behind {<<: *externalSecret, metadata: *edited, status: {syncedResourceVersion: 1-abc, conditions: [*ready]}}
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    status: {observedGeneration: 1, expectedPods: 1, desiredHealthy: 1, currentHealthy: 0, conditions: [{<<: *unready, type: DisruptionAllowed}]}
  - &database {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: *old}
  - &kustomization {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: *old}
  - &client {<<: *deployment, metadata: {name: api, namespace: shop}}
  - &needs {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: needs}}
  - &match {kinds: [{group: apps, kind: Deployment}]}
  - &needsKustomization {<<: *needs, spec: {match: *match, requires: [{group: kustomize.toolkit.fluxcd.io, kind: Kustomization, name: x}]}}

cases:
- name: a Deployment that stays Available has had no pod since its status was written
  object: {<<: *podless, metadata: *longUnchanged}
  expect: {status: Degraded, serving: false}
- name: a Deployment that stays Available has only just lost its pod
  object: {<<: *podless, metadata: *justReported}
  expect: {status: Progressing}
- name: with no managedFields, nothing tells for how long a Deployment has had no pod
  object: *podless
  expect: {status: Progressing}
- name: a Service with no endpoints takes its workload's failure
  apply: *ingress
  state: [*service, {<<: *podless, metadata: *longUnchanged}]
  expect: {decision: Deny, says: [0 of 1 replicas]}
- name: a Service with no endpoints and no workload only warns
  apply: *ingress
  state: [*service]
  expect: {decision: Warn, says: [no endpoints]}
- name: an old Service is silent while the pods of a new workload start
  apply: *ingress
  state:
  - *service
  - *starting
  - apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: {<<: *old, labels: {kubernetes.io/service-name: x}, annotations: {endpoints.kubernetes.io/last-change-trigger-time: "ago:2s"}}
    endpoints: [{conditions: {ready: false}}]
  expect: {decision: Allow}
- name: a new StatefulSet is silent
  apply: *client
  state:
  - {<<: *needs, spec: {match: *match, requires: [{group: apps, kind: StatefulSet, name: x}]}}
  - {apiVersion: apps/v1, kind: StatefulSet, metadata: *new, status: {observedGeneration: 1, replicas: 1}}
  expect: {decision: Allow}
- name: a new autoscaler with no metrics yet is silent
  apply: *client
  state:
  - {<<: *needs, spec: {match: *match, requires: [{group: autoscaling, kind: HorizontalPodAutoscaler, name: x}]}}
  - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: *new, status: {conditions: [{<<: *justUnready, type: ScalingActive, reason: FailedGetResourceMetric}]}}
  expect: {decision: Allow}
- name: a budget that never allowed a disruption has only just lost its pod
  object: {<<: *budget, metadata: *justReported}
  expect: {status: Progressing}
- name: a budget that has long had no pod
  object: {<<: *budget, metadata: *longUnchanged}
  expect: {status: Degraded, serving: false}

- name: a store that has long refused logins denies
  apply: *externalSecret
  state: [*store]
  expect: {decision: Deny, says: [login refused]}
- name: a new store whose login fails warns
  apply: *externalSecret
  state: [{<<: *store, metadata: *new, status: {conditions: [*justUnready]}}]
  expect: {decision: Warn}
- name: a store that was just repaired does not deny
  apply: *externalSecret
  state: [{<<: *store, metadata: {<<: *edited, managedFields: [*statusWrite, *specWrite]}}]
  expect: {decision: [Allow, Warn]}
- name: an ExternalSecret that has not synced its new spec
  object: *behind
  expect: {status: Progressing, says: [generation 2]}
- name: an ExternalSecret that is created once never syncs a new spec
  object: {<<: *behind, spec: {refreshPolicy: CreatedOnce}}
  expect: {status: Healthy}
- name: nor does one that is never refreshed
  object: {<<: *behind, spec: {refreshInterval: 0s}}
  expect: {status: Healthy}

- name: a new Kustomization that is being retried warns of its error
  apply: *client
  state:
  - *needsKustomization
  - {<<: *kustomization, metadata: *new, status: {conditions: [{<<: *justUnready, reason: ReconciliationFailed, message: no such kind}]}}
  expect: {decision: Warn, says: [no such kind]}
- name: an old Kustomization that never applied denies, however fresh its last retry
  apply: *client
  state:
  - *needsKustomization
  - {<<: *kustomization, status: {conditions: [{<<: *justUnready, reason: ReconciliationFailed}]}}
  expect: {decision: Deny}
- name: a path that the artifact lacks is no wait
  object: {<<: *kustomization, status: {conditions: [{<<: *unready, reason: ArtifactFailed, message: "kustomization path not found: ./apps"}]}}
  expect: {status: Degraded, serving: false}

- name: a database that has just finished a long restore
  object: {<<: *database, metadata: *justReported, status: {phase: Waiting for the instances to become active, conditions: [*unready]}}
  expect: {status: Progressing}
- name: a failover counts at once
  object: {<<: *database, status: {phase: Failing over, readyInstances: 1, conditions: [*justUnready]}}
  expect: {status: Degraded, serving: false}

- name: a Knative Service whose only revision has failed, after its traffic was edited
  object:
    apiVersion: serving.knative.dev/v1
    kind: Service
    metadata: *edited
    status:
      observedGeneration: 2
      latestCreatedRevisionName: x-00001
      latestReadyRevisionName: x-00001
      traffic: [{revisionName: x-00001, percent: 100}]
      conditions:
      - &revisionFailed {<<: *unready, reason: RevisionFailed, message: 'Revision "x-00001" failed with message: exit 1.'}
      - {<<: *revisionFailed, type: ConfigurationsReady}
      - {<<: *ready, type: RoutesReady}
  expect: {status: Degraded, serving: false}
- name: a control plane that is available takes workers while its infrastructure is unready
  apply: {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: workers, namespace: shop}, spec: {clusterName: x}}
  state:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: *old
    status:
      initialization: {controlPlaneInitialized: true}
      conditions: [{<<: *unready, type: Available}, {<<: *unready, type: InfrastructureReady}, {<<: *ready, type: ControlPlaneAvailable}]
  expect: {decision: Warn}
