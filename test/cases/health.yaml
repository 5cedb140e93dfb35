# Model-written cases: verdicts after the engine's adjustments for time, staleness and deletion.
# Each rule's own states are tested beside it, in pkg/rules/builtin.
fixtures:
  metadata:
  - &first {name: x, namespace: shop, generation: 1}
  - &second {<<: *first, generation: 2}
  - &longChanged
    <<: *second
    managedFields: [{manager: kubectl, operation: Update, time: "ago:1h", fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}]
  - &justChanged
    <<: *second
    managedFields: [{manager: kubectl, operation: Update, time: "ago:1m", fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}]
  conditions:
  - &ready {type: Ready, status: "True", lastTransitionTime: "ago:15m"}
  - &unready {<<: *ready, status: "False"}
  - &accepted {<<: *ready, type: Accepted, observedGeneration: 1}
  - &refused {<<: *accepted, status: "False", reason: NoMatchingParent}
  - &available {<<: *ready, type: Available}
  - &unavailable {<<: *unready, type: Available, reason: MinimumReplicasUnavailable}
  - &finished {<<: *ready, type: Progressing, reason: NewReplicaSetAvailable, lastTransitionTime: "ago:48h"}
  - &timedOut {<<: *unready, type: Progressing, reason: ProgressDeadlineExceeded, message: timed out}
  - &notPaused {<<: *unready, type: Paused, reason: NotPaused}
  objects:
  - &route {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: *first, spec: {parentRefs: [&edge {name: edge}]}}
  - &crd
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com, generation: 1}
    spec: {group: example.com, scope: Namespaced, names: {plural: widgets, kind: Widget}, versions: [{name: v1, served: true, storage: true}]}
  - &spinApp {apiVersion: core.spinkube.dev/v1alpha1, kind: SpinApp, metadata: *first, spec: {executor: shim, replicas: 2}}
  - &pool {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, metadata: *first, spec: {clusterName: c1, replicas: 3}}
  - &knativeRoute {apiVersion: serving.knative.dev/v1, kind: Route, metadata: *first}
  - &certificate {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: *first, spec: {secretName: tls}}
  - &deployment {apiVersion: apps/v1, kind: Deployment, metadata: *first, spec: {replicas: 2}}
  - &repository {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: *first}
  - &thing {apiVersion: example.com/v1, kind: Thing, metadata: *first, spec: {}}
  rule: &rule {apiVersion: healthgate.dev/v1alpha1, kind: HealthRule, metadata: {name: things}}

cases:
- name: HTTPRoute accepted
  expect: {status: Healthy}
  object: {<<: *route, status: {parents: [{parentRef: *edge, conditions: [*accepted, {<<: *accepted, type: ResolvedRefs}]}]}}
- name: HTTPRoute with an unresolved backend
  expect: {status: Degraded}
  object: {<<: *route, status: {parents: [{parentRef: *edge, conditions: [*accepted, {<<: *refused, type: ResolvedRefs, reason: BackendNotFound}]}]}}
- name: HTTPRoute still pending
  expect: {status: Progressing}
  object: {<<: *route, status: {parents: [{parentRef: *edge, conditions: [{<<: *accepted, status: Unknown, reason: Pending}]}]}}
- name: HTTPRoute accepted before its last change
  expect: {status: Progressing}
  object: {<<: *route, metadata: *second, status: {parents: [{parentRef: *edge, conditions: [*accepted]}]}}
- name: HTTPRoute refused before a fresh change
  expect: {status: Progressing}
  object: {<<: *route, metadata: *justChanged, status: {parents: [{parentRef: *edge, conditions: [*refused]}]}}
- name: HTTPRoute refused, and its controller dead
  expect: {status: Degraded}
  object: {<<: *route, metadata: *longChanged, status: {parents: [{parentRef: *edge, conditions: [*refused]}]}}
- name: GRPCRoute with a failure left from a dropped parent
  expect: {status: Healthy}
  object:
    <<: *route
    kind: GRPCRoute
    metadata: *second
    status:
      parents:
      - {parentRef: {name: old}, conditions: [*refused]}
      - {parentRef: *edge, conditions: [{<<: *accepted, observedGeneration: 2}]}

- name: CRD being installed
  expect: {status: Progressing}
  object: {<<: *crd, status: {conditions: [{<<: *ready, type: NamesAccepted}, {<<: *unready, type: Established, reason: Installing}]}}
- name: CRD with no status
  expect: {status: Progressing}
  object: *crd

- name: SpinApp after a finished rollout
  expect: {status: Healthy}
  object: {<<: *spinApp, status: {readyReplicas: 2, conditions: [*available, *finished]}}
- name: SpinApp just created
  expect: {status: Progressing}
  object: {<<: *spinApp, status: {conditions: [{<<: *available, status: Unknown, reason: DeploymentNotFound}]}}
- name: SpinApp past its deadline
  expect: {status: Degraded, serving: false}
  object: {<<: *spinApp, status: {conditions: [*unavailable, *timedOut]}}

- name: MachinePool running
  expect: {status: Healthy, never: [Paused]}
  object: {<<: *pool, status: {observedGeneration: 1, phase: Running, replicas: 3, readyReplicas: 3, conditions: [*notPaused]}}
- name: MachinePool failed
  expect: {status: Degraded}
  object: {<<: *pool, apiVersion: cluster.x-k8s.io/v1beta1, status: {observedGeneration: 1, phase: Failed}}
- name: MachinePool with no node for long
  expect: {status: Degraded, serving: false}
  object: {<<: *pool, status: {phase: ScalingUp, replicas: 3, deprecated: {v1beta1: {conditions: [{<<: *unready, severity: Info}]}}}}
- name: Cluster with its control plane down
  expect: {status: Degraded, says: [no machine is ready]}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: *first
    status:
      phase: Provisioned
      initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions: [*unavailable, *notPaused, {<<: *unready, type: ControlPlaneAvailable, message: no machine is ready}]

- name: Knative Route ready without TLS
  expect: {status: Healthy}
  object: {<<: *knativeRoute, status: {observedGeneration: 1, conditions: [*ready, {<<: *ready, type: CertificateProvisioned, reason: TLSNotEnabled}]}}
- name: Knative Route in a gradual rollout
  expect: {status: Progressing}
  object:
    <<: *knativeRoute
    status: {observedGeneration: 1, conditions: [{type: Ready, status: Unknown, reason: RolloutInProgress, lastTransitionTime: "ago:2h"}]}
- name: Knative Route whose Revision failed
  expect: {status: Degraded}
  object: {<<: *knativeRoute, status: {observedGeneration: 1, conditions: [{<<: *unready, reason: RevisionMissing, lastTransitionTime: "ago:1s"}]}}
- name: Knative Route ready for an older generation
  expect: {status: Progressing}
  object: {<<: *knativeRoute, metadata: *second, status: {observedGeneration: 1, conditions: [*ready]}}
- name: Knative Route failed for an older generation
  expect: {status: Progressing}
  object: {<<: *knativeRoute, metadata: *second, status: {observedGeneration: 1, conditions: [*unready]}}

- name: Certificate being renewed
  expect: {status: Healthy}
  object: {<<: *certificate, status: {conditions: [{<<: *ready, type: Issuing, reason: Renewing}, *ready]}}
- name: Certificate whose failure is from before its correction
  expect: {status: Progressing}
  object:
    <<: *certificate
    metadata: *justChanged
    status:
      lastFailureTime: "ago:15m"
      conditions: [{<<: *unready, observedGeneration: 2}, {<<: *unready, type: Issuing, reason: Failed, observedGeneration: 1}]

- name: Deployment that died after its rollout
  expect: {status: Degraded, serving: false}
  object: {<<: *deployment, status: {replicas: 2, updatedReplicas: 2, unavailableReplicas: 2, conditions: [*unavailable, *finished]}}
- name: Deployment whose pods are restarting
  expect: {status: Progressing}
  object: {<<: *deployment, status: {replicas: 2, conditions: [{<<: *unavailable, lastTransitionTime: "ago:1m"}, *finished]}}
- name: Deployment whose rollout failed while old pods serve
  expect: {status: Degraded, serving: true}
  object: {<<: *deployment, status: {replicas: 3, updatedReplicas: 1, availableReplicas: 2, conditions: [*available, *timedOut]}}
- name: PodDisruptionBudget below its budget
  expect: {status: Degraded}
  object:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: *first
    status: {observedGeneration: 1, currentHealthy: 0, desiredHealthy: 1, conditions: [{<<: *unready, type: DisruptionAllowed, reason: InsufficientPods}]}
- name: Rollout whose generation, written as text, is behind
  expect: {status: Progressing}
  object: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: *second, status: {observedGeneration: "1", phase: Healthy}}

- name: Kustomization that retries, with its top-level generation behind
  expect: {status: Degraded}
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: *second
    status: {observedGeneration: 1, conditions: [{<<: *unready, reason: BuildFailed, observedGeneration: 2}]}
- name: GitRepository fetching from its corrected address
  expect: {status: Progressing}
  object:
    <<: *repository
    metadata: *justChanged
    status: {conditions: [{<<: *unready, observedGeneration: 1}, {<<: *ready, type: Reconciling, observedGeneration: 2}]}
- name: HelmRepository of type oci, which nothing observes
  expect: {status: Healthy}
  object: {<<: *repository, kind: HelmRepository, spec: {type: oci}, status: {observedGeneration: -1}}

- name: unknown kind, briefly not ready
  expect: {status: Progressing}
  object: {<<: *thing, status: {conditions: [{<<: *unready, lastTransitionTime: "ago:1m"}]}}
- name: unknown kind, not ready for long
  expect: {status: Degraded}
  object: {<<: *thing, status: {conditions: [*unready]}}
- name: unknown kind with no conditions
  expect: {status: Healthy, says: [existence]}
  object: *thing
- name: a failed object that is being deleted
  expect: {status: Progressing}
  object: {<<: *thing, metadata: {<<: *first, deletionTimestamp: "ago:1h"}, status: {conditions: [*unready]}}
- name: Crossplane resource that nothing has provisioned
  expect: {status: Progressing}
  object: {<<: *thing, apiVersion: s3.aws.crossplane.io/v1beta1, kind: Bucket}

- name: a rule in CEL
  expect: {status: Degraded}
  object: {<<: *thing, status: {phase: Broken}}
  state: [{<<: *rule, spec: {target: {group: example.com, kind: Thing}, health: {cel: {current: "status.phase == 'Up'", failed: "status.phase == 'Broken'"}}}}]
- name: an exact rule comes before a wildcard
  expect: {status: Suspended}
  object: *thing
  state:
  - {<<: *rule, metadata: {name: all}, spec: {target: {group: "*.com", kind: "*"}, health: {lua: "return {status = 'Degraded'}"}}}
  - {<<: *rule, spec: {target: {group: example.com, kind: Thing}, health: {lua: "return {status = 'Suspended'}"}}}
- name: a rule comes before the built-in one
  expect: {status: Healthy}
  object: *deployment
  state: [{<<: *rule, spec: {target: {group: apps, kind: Deployment}, health: {lua: "return {status = 'Healthy'}"}}}]
