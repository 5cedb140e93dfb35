# Model-written cases: the references of every built-in rule, providers, grants and traffic shares.
fixtures:
  conditions:
  - &ready {type: Ready, status: "True", lastTransitionTime: "ago:1h"}
  - &unready {<<: *ready, status: "False", message: it broke}
  - &accepted {<<: *ready, type: Accepted}
  - &programmed {<<: *ready, type: Programmed}
  statuses:
  - &up {observedGeneration: 1, conditions: [*ready]}
  - &down {observedGeneration: 1, conditions: [*unready]}
  metadata:
  - &web {name: web, namespace: shop}
  - &dep {name: dep, namespace: shop, generation: 1}
  gatewayAPI:
  - &gateway
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: shop}
    spec: {gatewayClassName: std, listeners: [{name: http, port: 80}]}
    status: {conditions: [*accepted, *programmed], listeners: [{name: http, conditions: [*accepted, *programmed]}]}
  - &brokenGateway {<<: *gateway, status: {conditions: [{<<: *unready, type: Accepted, reason: Invalid}]}}
  - &route {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: *web, spec: {parentRefs: &edge [{name: edge}]}}
  - &allOld {<<: *route, spec: {parentRefs: *edge, rules: [{backendRefs: [{name: old}]}]}}
  - &tenthNew {<<: *route, spec: {parentRefs: *edge, rules: [{backendRefs: [{name: old, weight: 90}, {name: new, weight: 10}]}]}}
  - &halfNew {<<: *route, spec: {parentRefs: *edge, rules: [{backendRefs: [{name: old, weight: 50}, {name: new, weight: 50}]}]}}
  - &noneNew {<<: *route, spec: {parentRefs: *edge, rules: [{backendRefs: [{name: old, weight: 100}, {name: new, weight: 0}]}]}}
  - &allNew {<<: *route, spec: {rules: [{backendRefs: [{name: new}]}]}}
  - &allFar {<<: *route, spec: {rules: [{backendRefs: [{name: new, namespace: far}]}]}}
  - &grant
    apiVersion: gateway.networking.k8s.io/v1beta1
    kind: ReferenceGrant
    metadata: {name: g, namespace: far}
    spec: &grantSpec {from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: shop}], to: [{group: "", kind: Service}]}
  services:
  - &old {apiVersion: v1, kind: Service, metadata: {name: old, namespace: shop}, spec: {selector: {app: x}}}
  - &new {<<: *old, metadata: {name: new, namespace: shop}}
  - &far {<<: *old, metadata: {name: new, namespace: far}}
  - &oldUp
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: {name: old-1, namespace: shop, labels: {kubernetes.io/service-name: old}}
    endpoints: [{conditions: {ready: true}}]
  - &newDown
    <<: *oldUp
    metadata: &newSlice
      name: new-1
      namespace: shop
      labels: {kubernetes.io/service-name: new}
      annotations: {endpoints.kubernetes.io/last-change-trigger-time: "ago:15m"}
    endpoints: [{conditions: {ready: false}}, {conditions: {ready: false}}]
  - &farDown {<<: *newDown, metadata: {<<: *newSlice, namespace: far}}
  clusterAPI:
  - &pool {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, metadata: *web, spec: {clusterName: dep, replicas: 3}}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: *dep}
  - &deadCluster
    <<: *cluster
    status:
      initialization: &initialized {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions: &outage [&unavailable {<<: *unready, type: Available}, {<<: *unready, type: ControlPlaneAvailable}]
  knative:
  - &v1 {apiVersion: serving.knative.dev/v1, kind: Revision, metadata: {<<: *dep, name: v1}, status: *up}
  - &v2 {<<: *v1, metadata: {<<: *dep, name: v2}, status: *down}
  - &onV1 {apiVersion: serving.knative.dev/v1, kind: Route, metadata: *web, spec: {traffic: [{revisionName: v1, percent: 100}]}}
  - &tenthV2 {<<: *onV1, spec: {traffic: [{revisionName: v1, percent: 90}, {revisionName: v2, percent: 10}]}}
  - &knativeService {<<: *onV1, kind: Service}
  - &mapping {apiVersion: serving.knative.dev/v1beta1, kind: DomainMapping, metadata: *web}
  certManager:
  - &certificate {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: *web, spec: {secretName: tls, issuerRef: {name: dep}}}
  - &failedCertificate
    <<: *certificate
    status: {lastFailureTime: "ago:1h", conditions: [*unready, {<<: *unready, type: Issuing, reason: Failed, message: issuance failed}]}
  - &brokenIssuer {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: *dep, status: *down}
  flux:
  - &kustomization {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: *web, spec: {sourceRef: {kind: GitRepository, name: dep}}}
  - &release {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: *web}
  - &stalledSource
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata: *dep
    status: {conditions: &stalled [*unready, {<<: *ready, type: Stalled, message: bad address}]}
  secrets:
  - &externalSecret {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: *web, spec: {secretStoreRef: {name: dep}}}
  - &brokenStore {apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: *dep, status: *down}
  - &unsynced {<<: *externalSecret, spec: {target: {name: login}}, status: *down}
  workloads:
  - &deployment {apiVersion: apps/v1, kind: Deployment, metadata: *web}
  - &deadDeployment {<<: *deployment, metadata: *dep, status: {conditions: [*unavailable]}}
  - &withClaim {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: dep}}]}}}
  - &withSecret {template: {spec: {volumes: [{secret: {secretName: login}}]}}}
  - &lostClaim {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *dep, status: {phase: Lost}}
  - &spinApp {apiVersion: core.spinkube.dev/v1alpha1, kind: SpinApp, metadata: *web, spec: {executor: dep}}
  usersKinds:
  - &widget {apiVersion: example.com/v1, kind: Widget, metadata: *web, spec: {lines: [{factoryRef: {name: dep}}]}}
  - &factory {apiVersion: example.com/v1, kind: Factory, metadata: *dep}
  - &factories
    apiVersion: healthgate.dev/v1alpha1
    kind: HealthRule
    metadata: {name: factories}
    spec:
      target: {group: example.com, kind: Factory}
      health:
        lua: |
          if obj.status.jammed then return {status = "Degraded", message = "belt is jammed"} end
          return {status = "Healthy"}
  - &widgets
    <<: *factories
    metadata: {name: widgets}
    spec:
      target: {group: example.com, kind: Widget}
      references: [{name: factory, role: Parent, path: "spec.lines[].factoryRef", defaults: {group: example.com, kind: Factory}}]

cases:
# Traffic
- name: sending traffic to a dead Service is denied
  expect: {decision: Deny, says: [new]}
  apply: *tenthNew
  state: [*gateway, *old, *oldUp, *new, *newDown, *allOld]
- name: raising the share of a dead Service is denied
  expect: {decision: Deny}
  apply: *halfNew
  state: [*gateway, *old, *oldUp, *new, *newDown, *tenthNew]
- name: lowering the healthy weight raises the dead share too
  expect: {decision: Deny}
  apply: {<<: *route, spec: {parentRefs: *edge, rules: [{backendRefs: [{name: old, weight: 10}, {name: new, weight: 10}]}]}}
  state: [*gateway, *old, *oldUp, *new, *newDown, *tenthNew]
- name: draining a dead Service only warns
  expect: {decision: Warn}
  apply: *tenthNew
  state: [*gateway, *old, *oldUp, *new, *newDown, *halfNew]
- name: the same share in larger numbers only warns
  expect: {decision: Warn}
  apply: {<<: *route, spec: {parentRefs: *edge, rules: [{backendRefs: [{name: old, weight: 900}, {name: new, weight: 100}]}]}}
  state: [*gateway, *old, *oldUp, *new, *newDown, *tenthNew]
- name: shifting between two dead Services only warns
  expect: {decision: Warn}
  apply: *tenthNew
  state: [*gateway, *old, {<<: *newDown, metadata: {<<: *newSlice, name: old-1, labels: {kubernetes.io/service-name: old}}}, *new, *newDown, *halfNew]
- name: another change to a route with a dead backend only warns
  expect: {decision: Warn}
  apply: {<<: *allNew, spec: {hostnames: [a.example.com], rules: [{backendRefs: [{name: new}]}]}}
  state: [*new, *newDown, *allNew]
- name: a canary can be aborted under a broken Gateway
  expect: {decision: Warn}
  apply: *noneNew
  state: [*brokenGateway, *old, *oldUp, *new, *halfNew]
- name: weight 0 is no traffic
  expect: {decision: Allow}
  apply: *noneNew
  state: [*gateway, *old, *oldUp, *new, *newDown]
- name: a dead mirror only warns
  expect: {decision: Warn, says: [new]}
  apply: {<<: *route, spec: {rules: [{filters: [{requestMirror: {backendRef: {name: new}}}]}]}}
  state: [*new, *newDown]

# Services
- name: a Service whose pods have just started warns
  expect: {decision: Warn}
  apply: *allNew
  state: [*new, {<<: *newDown, metadata: {<<: *newSlice, annotations: {endpoints.kubernetes.io/last-change-trigger-time: "ago:10s"}}}]
- name: a Service with no slice warns
  expect: {decision: Warn, says: [no endpoints]}
  apply: *allNew
  state: [*new]
- name: a Service without a selector is healthy
  expect: {decision: Allow}
  apply: *allNew
  state: [{<<: *new, spec: {}}]
- name: one ready endpoint in any slice is enough
  expect: {decision: Allow}
  apply: *allNew
  state: [*new, *newDown, {<<: *oldUp, metadata: {<<: *newSlice, name: new-2}}]
- name: an empty slice does not hide a dead one
  expect: {decision: Deny}
  apply: *allNew
  state: [*new, *newDown, {<<: *newDown, metadata: {<<: *newSlice, name: new-2}, endpoints: null}]
- name: a slice left from a deleted Service does not deny
  expect: {decision: Warn, says: [Missing]}
  apply: *allNew
  state: [*newDown]

# Grants
- name: another namespace without a grant is not read
  expect: {decision: Warn, says: [needs a ReferenceGrant], never: [Degraded, endpoint]}
  apply: *allFar
  state: [*far, *farDown]
- name: a grant makes it count
  expect: {decision: Deny, says: [far/new]}
  apply: *allFar
  state: [*far, *farDown, *grant]
- name: a grant for another name does not
  expect: {decision: Warn, says: [needs a ReferenceGrant], never: [Degraded, endpoint]}
  apply: *allFar
  state: [*far, *farDown, {<<: *grant, spec: {<<: *grantSpec, to: [{group: "", kind: Service, name: other}]}}]
- name: a grant for another kind of route does not
  expect: {decision: Warn, says: [needs a ReferenceGrant], never: [Degraded, endpoint]}
  apply: {<<: *allFar, kind: GRPCRoute}
  state: [*far, *farDown, *grant]

# The rest of Gateway API, and Ingress
- {name: a TLSRoute needs its Gateway, expect: {decision: Deny}, apply: {<<: *route, kind: TLSRoute}, state: [*brokenGateway]}
- {name: a TCPRoute needs its Gateway, expect: {decision: Deny}, apply: {<<: *route, kind: TCPRoute}, state: [*brokenGateway]}
- {name: a UDPRoute needs its backend, expect: {decision: Deny}, apply: {<<: *allNew, kind: UDPRoute}, state: [*new, *newDown]}
- name: a mesh route's parent is a Service, judged whole
  expect: {decision: Allow}
  apply: {<<: *route, spec: {parentRefs: [{group: "", kind: Service, name: old, port: 80}]}}
  state: [*old, *oldUp]
- name: a route under a refused ListenerSet is denied
  expect: {decision: Deny, says: [ListenerSet]}
  apply: {<<: *route, spec: {parentRefs: [{kind: ListenerSet, name: edge}]}}
  state: [*gateway, {<<: *brokenGateway, kind: ListenerSet}]
- name: a ListenerSet under a refused Gateway is denied
  expect: {decision: Deny}
  apply: {<<: *route, kind: ListenerSet, spec: {parentRef: {name: edge}}}
  state: [*brokenGateway]
- name: a Gateway's failed certificate only warns
  expect: {decision: Warn, says: [issuance failed]}
  apply: {<<: *route, kind: Gateway, spec: {listeners: [&https {name: https, port: 443, tls: {certificateRefs: [{name: tls}]}}]}}
  state: [*failedCertificate]
- name: a listener's failure is followed to the issuer
  expect: {decision: Deny, says: [no secret, issuance failed, account was refused]}
  apply: *route
  state:
  - <<: *gateway
    spec: {listeners: [*https]}
    status:
      conditions: [*accepted, *programmed]
      listeners: [{name: https, conditions: [{<<: *unready, type: ResolvedRefs, reason: InvalidCertificateRef, message: no secret}]}]
  - *failedCertificate
  - &refusedIssuer {<<: *brokenIssuer, status: {conditions: [{<<: *unready, reason: ErrRegisterACMEAccount, message: account was refused}]}}
- name: an Ingress to a dead Service is denied
  expect: {decision: Deny, says: [new]}
  apply: &ingress
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: *web
    spec: {rules: &toNew [{http: {paths: [{backend: {service: {name: new, port: {number: 80}}}}]}}]}
  state: [*new, *newDown]
- name: so is one whose default backend is dead
  expect: {decision: Deny}
  apply: {<<: *ingress, spec: {defaultBackend: {service: {name: new}}}}
  state: [*new, *newDown]
- name: an Ingress that already had the dead Service may change, and its certificate only warns
  expect: {decision: Warn, says: [issuance failed]}
  apply: {<<: *ingress, spec: {rules: *toNew, tls: [{secretName: tls}]}}
  state: [*new, *newDown, *ingress, *failedCertificate]

# Cluster API
- {name: a MachinePool under a dead control plane is denied, expect: {decision: Deny, says: [dep]}, apply: *pool, state: [*deadCluster]}
- {name: so is a MachineDeployment, expect: {decision: Deny}, apply: {<<: *pool, kind: MachineDeployment}, state: [*deadCluster]}
- name: a pool may scale under a dead control plane
  expect: {decision: Allow}
  apply: {<<: *pool, spec: {clusterName: dep, replicas: 5}}
  state: [*deadCluster, *pool]
- name: broken workers do not block their own repair
  expect: {decision: Allow}
  apply: {<<: *pool, spec: {clusterName: dep, replicas: 3, template: {spec: {version: v1.34.1}}}}
  state:
  - *pool
  - &workerless
    <<: *cluster
    status: {initialization: *initialized, conditions: [*unavailable, {<<: *ready, type: ControlPlaneAvailable}, {<<: *unready, type: WorkersAvailable}]}
- name: whatever depends on the whole Cluster hears of its workers
  expect: {decision: Warn, says: [it broke]}
  apply: {<<: *deployment, metadata: {<<: *web, annotations: {healthgate.dev/depends-on: cluster.cluster.x-k8s.io/dep}}}
  state: [*workerless]
- name: a Cluster that is still being built only warns
  expect: {decision: Warn}
  apply: *pool
  state: [{<<: *cluster, status: {phase: Provisioning, initialization: {controlPlaneInitialized: false}, conditions: *outage}}]
- name: a paused Cluster takes the objects that are moved to it
  expect: {decision: Warn, says: [Suspended]}
  apply: *pool
  state: [{<<: *deadCluster, spec: {paused: true}}]
- name: a v1beta1 Cluster that failed denies
  expect: {decision: Deny}
  apply: {<<: *pool, apiVersion: cluster.x-k8s.io/v1beta1}
  state: [{<<: *cluster, apiVersion: cluster.x-k8s.io/v1beta1, status: {phase: Failed}}]
- name: infrastructure and bootstrap objects only warn, in either shape of reference
  expect: {decision: Warn, says: [SomePool, SomeConfig], never: [Missing]}
  apply:
    <<: *pool
    spec:
      template:
        spec:
          infrastructureRef: {apiGroup: example.com, kind: SomePool, name: dep}
          bootstrap: {configRef: {apiVersion: example.com/v1, kind: SomeConfig, name: dep}}
  state: [{<<: *factory, kind: SomePool, status: *down}, {<<: *factory, kind: SomeConfig, status: *down}]

# SpinKube
- name: an executor has no status, and is fine
  expect: {decision: Allow}
  apply: *spinApp
  state: [{apiVersion: core.spinkube.dev/v1alpha1, kind: SpinAppExecutor, metadata: *dep}]
- {name: a missing executor warns, expect: {decision: Warn, says: [dep, Missing]}, apply: *spinApp}

# Knative
- name: traffic to a failed Revision is denied
  expect: {decision: Deny, says: [v2, it broke]}
  apply: *tenthV2
  state: [*v1, *v2, *onV1]
- name: adding a failed Revision at 0 percent is denied
  expect: {decision: Deny}
  apply: &noneV2 {<<: *onV1, spec: {traffic: [{revisionName: v1, percent: 100}, {revisionName: v2, percent: 0}]}}
  state: [*v1, *v2, *onV1]
- name: draining a failed Revision to 0 percent only warns
  expect: {decision: Warn}
  apply: *noneV2
  state: [*v1, *v2, *tenthV2]
- name: a Revision scaled to zero is healthy
  expect: {decision: Allow}
  apply: *onV1
  state: [{<<: *v1, status: {observedGeneration: 1, conditions: [*ready, {<<: *unready, type: Active, reason: NoTraffic, severity: Info}]}}]
- name: a Configuration with an older ready Revision only warns
  expect: {decision: Warn, says: [Configuration]}
  apply: {<<: *onV1, spec: {traffic: [{configurationName: v2, percent: 100}]}}
  state: [{<<: *v2, kind: Configuration, status: {<<: *down, latestCreatedRevisionName: b, latestReadyRevisionName: a}}]
- name: a Service's traffic to a failed Revision is denied
  expect: {decision: Deny}
  apply: {<<: *tenthV2, kind: Service}
  state: [*v1, *v2]
- name: the Revision that a Service names in its template is skipped
  expect: {decision: Allow}
  apply: {<<: *knativeService, spec: {template: {metadata: {name: v2}}, traffic: [{revisionName: v2, percent: 100}]}}
- name: so is the first generated one, and the latest
  expect: {decision: Allow}
  apply: {<<: *knativeService, spec: {traffic: [{revisionName: web-00001, percent: 50}, {latestRevision: true, percent: 50}]}}
- name: and on an update, the next generated one
  expect: {decision: Allow}
  apply: {<<: *knativeService, spec: {template: {spec: {timeoutSeconds: 9}}, traffic: [{revisionName: web-00003, percent: 100}]}}
  state: [&atSecond {<<: *knativeService, metadata: {<<: *web, generation: 5}, status: {latestCreatedRevisionName: web-00002}}]
- name: but not one that it generated earlier
  expect: {decision: Deny}
  apply: {<<: *knativeService, spec: {traffic: [{revisionName: web-00001, percent: 100}]}}
  state: [*atSecond, {<<: *v2, metadata: {<<: *dep, name: web-00001}}]
- name: a DomainMapping to a failed Knative Service is denied
  expect: {decision: Deny}
  apply: {<<: *mapping, spec: {ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: v2}}}
  state: [{<<: *v2, kind: Service}]
- name: a DomainMapping tells a core Service by its group
  expect: {decision: Allow}
  apply: {<<: *mapping, spec: {ref: {apiVersion: v1, kind: Service, name: old}}}
  state: [*old, *oldUp]

# cert-manager
- {name: a Certificate from a broken Issuer is denied, expect: {decision: Deny, says: [account was refused]}, apply: *certificate, state: [*refusedIssuer]}
- name: a CA that waits for its key pair only warns
  expect: {decision: Warn}
  apply: *certificate
  state: [{<<: *brokenIssuer, status: {conditions: [{<<: *unready, reason: ErrGetKeyPair, lastTransitionTime: "ago:5s"}]}}]
- name: an empty group and kind mean cert-manager's Issuer
  expect: {decision: Deny}
  apply: {<<: *certificate, spec: {issuerRef: {name: dep, group: "", kind: ""}}}
  state: [*brokenIssuer]
- name: a ClusterIssuer has no namespace
  expect: {decision: Deny}
  apply: {<<: *certificate, spec: {issuerRef: {name: dep, kind: ClusterIssuer}}}
  state: [{<<: *brokenIssuer, kind: ClusterIssuer, metadata: {name: dep}}]
- name: an external issuer counts
  expect: {decision: Deny}
  apply: {<<: *certificate, spec: {issuerRef: {name: dep, group: example.com, kind: VaultIssuer}}}
  state: [{<<: *factory, kind: VaultIssuer, metadata: {name: dep}, status: *down}]

# Flux
- {name: a Kustomization on a stalled source is denied, expect: {decision: Deny, says: [bad address]}, apply: *kustomization, state: [*stalledSource]}
- name: a source that still has an artifact only warns
  expect: {decision: Warn}
  apply: *kustomization
  state: [{<<: *stalledSource, status: {artifact: {revision: "1"}, conditions: *stalled}}]
- name: a Kustomization can be suspended over a stalled source
  expect: {decision: Allow}
  apply: {<<: *kustomization, spec: {suspend: true, sourceRef: {kind: GitRepository, name: dep}}}
  state: [*stalledSource, *kustomization]
- name: dependsOn only warns
  expect: {decision: Warn, says: [it broke]}
  apply: {<<: *kustomization, spec: {dependsOn: [{name: dep}]}}
  state: [{<<: *kustomization, metadata: *dep, status: *down}]
- name: a HelmRelease on a stalled repository is denied
  expect: {decision: Deny}
  apply: &fromRepository {<<: *release, spec: {chart: {spec: {sourceRef: {kind: HelmRepository, name: dep}}}}}
  state: [{<<: *stalledSource, kind: HelmRepository}]
- name: an OCI HelmRepository is silent
  expect: {decision: Allow}
  apply: *fromRepository
  state: [{<<: *stalledSource, kind: HelmRepository, spec: {type: oci}, status: {observedGeneration: -1}}]
- name: a chartRef in another namespace counts
  expect: {decision: Deny}
  apply: {<<: *release, spec: {chartRef: {kind: OCIRepository, name: dep, namespace: far}}}
  state: [{<<: *stalledSource, kind: OCIRepository, metadata: {<<: *dep, namespace: far}}]

# Secrets
- {name: an ExternalSecret on a broken store is denied, expect: {decision: Deny}, apply: *externalSecret, state: [*brokenStore]}
- name: so is one with a broken store for one key
  expect: {decision: Deny}
  apply: {<<: *externalSecret, spec: {data: [{sourceRef: {storeRef: {kind: ClusterSecretStore, name: dep}}}]}}
  state: [{<<: *brokenStore, kind: ClusterSecretStore, metadata: {name: dep}}]
- name: a generator needs no store
  expect: {decision: Allow}
  apply: {<<: *externalSecret, spec: {dataFrom: [{sourceRef: {generatorRef: {kind: Password, name: dep}}}]}}
- name: a Secret has the health of the ExternalSecret that writes it
  expect: {decision: Warn, says: [it broke]}
  apply: {<<: *deployment, spec: *withSecret}
  state: [*unsynced]
- name: an ExternalSecret with no target writes the Secret of its own name
  expect: {decision: Warn, says: [it broke]}
  apply: {<<: *deployment, spec: {template: {spec: {containers: [{envFrom: [{secretRef: {name: web}}]}]}}}}
  state: [{<<: *unsynced, spec: {}}]
- name: a SealedSecret is a writer too
  expect: {decision: Warn, says: [it broke]}
  apply: {<<: *deployment, spec: {template: {spec: {initContainers: [{env: [{valueFrom: {secretKeyRef: {name: dep}}}]}]}}}}
  state: [{apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: *dep, status: {conditions: [{<<: *unready, type: Synced}]}}]
- name: an optional Secret is skipped
  expect: {decision: Allow}
  apply: {<<: *deployment, spec: {template: {spec: {volumes: [{secret: {secretName: login, optional: true}}]}}}}
  state: [*unsynced]
- {name: a Secret with no known writer is silent, expect: {decision: Allow}, apply: {<<: *deployment, spec: *withSecret}}

# Volumes and autoscalers
- {name: a Deployment on a lost claim is denied, expect: {decision: Deny}, apply: {<<: *deployment, spec: *withClaim}, state: [*lostClaim]}
- {name: so is a StatefulSet, expect: {decision: Deny}, apply: {<<: *deployment, kind: StatefulSet, spec: *withClaim}, state: [*lostClaim]}
- {name: so is a DaemonSet, expect: {decision: Deny}, apply: {<<: *deployment, kind: DaemonSet, spec: *withClaim}, state: [*lostClaim]}
- name: so is a CronJob
  expect: {decision: Deny}
  apply: {apiVersion: batch/v1, kind: CronJob, metadata: *web, spec: {jobTemplate: {spec: *withClaim}}}
  state: [*lostClaim]
- name: so is a Rollout
  expect: {decision: Deny}
  apply: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: *web, spec: *withClaim}
  state: [*lostClaim]
- name: a claim that waits for its first consumer only warns
  expect: {decision: Warn}
  apply: {<<: *deployment, spec: *withClaim}
  state: [{<<: *lostClaim, metadata: {<<: *dep, creationTimestamp: "ago:48h"}, status: {phase: Pending}}]
- name: an autoscaler may be the fix for its target
  expect: {decision: Warn, says: [it broke]}
  apply: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: *web, spec: {scaleTargetRef: {kind: Deployment, name: dep}}}
  state: [*deadDeployment]
- name: a ScaledObject's target is a Deployment by default
  expect: {decision: Warn, says: [it broke]}
  apply: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: *web, spec: {scaleTargetRef: {name: dep}}}
  state: [*deadDeployment]

# Users' rules
- name: users teach it their own kinds
  expect: {decision: Deny, says: [belt is jammed]}
  apply: *widget
  state: [*factories, *widgets, {<<: *factory, status: {jammed: true}}]
- name: a script that fails is Unknown, never a denial
  expect: {decision: Warn, says: [Unknown]}
  apply: *widget
  state: [*factories, *widgets, *factory]
- name: a rule replaces a built-in reference by name
  expect: {decision: Warn}
  apply: *certificate
  state:
  - *brokenIssuer
  - <<: *widgets
    spec:
      target: {group: cert-manager.io, kind: Certificate}
      references: [{name: issuer, role: Advisory, path: spec.issuerRef, defaults: {group: cert-manager.io, kind: Issuer}}]
