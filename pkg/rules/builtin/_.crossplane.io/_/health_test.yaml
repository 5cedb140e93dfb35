base: &base
  apiVersion: s3.aws.crossplane.io/v1beta1
  kind: Bucket
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: available
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True', reason: Available}, {type: Synced, status: 'True'}]}
- name: creating
  healthStatus: {status: Progressing, message: Ready is False (Creating), degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: Creating}, {type: Synced, status: 'True'}]}
- name: could not be created
  healthStatus: {status: Progressing, message: access denied, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: access denied}]}
- name: unavailable
  healthStatus: {status: Progressing, message: Ready is False (Unavailable), degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: Unavailable}, {type: Synced, status: 'True'}]}
- name: paused
  healthStatus: {status: Suspended, message: reconciliation is paused}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcilePaused}]}
- name: settings need no status
  healthStatus: {status: Healthy}
  object:
    <<: *base
    kind: ProviderConfig
    status: {users: 3}
- name: a runtime config needs none
  healthStatus: {status: Healthy}
  object:
    <<: *base
    apiVersion: pkg.crossplane.io/v1
    kind: DeploymentRuntimeConfig
- name: a managed resource with such a name does
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object:
    <<: *base
    kind: FunctionURLConfig
- name: a healthy package
  healthStatus: {status: Healthy}
  object:
    <<: *base
    apiVersion: pkg.crossplane.io/v1
    kind: Provider
    status: {conditions: [{type: Installed, status: 'True'}, {type: Healthy, status: 'True'}]}
- name: a package being unpacked
  healthStatus: {status: Progressing, message: Installed is False (UnpackingPackage), degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    apiVersion: pkg.crossplane.io/v1
    kind: Provider
    status: {conditions: [{type: Installed, status: 'False', reason: UnpackingPackage}]}
- name: an upgrade that cannot be pulled
  healthStatus: {status: Progressing, message: no such tag, degradedAfter: 10m, waiting: false, serving: true}
  object:
    <<: *base
    apiVersion: pkg.crossplane.io/v1
    kind: Provider
    status: {conditions: [{type: Installed, status: 'False', reason: UnpackingPackage, message: no such tag}, {type: Healthy, status: 'True'}]}
- name: a package whose pod is not up
  healthStatus: {status: Progressing, message: no pod is available, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    apiVersion: pkg.crossplane.io/v1
    kind: Function
    status: {conditions: [{type: Installed, status: 'True'}, {type: Healthy, status: 'False', reason: UnhealthyPackageRevision, message: no pod is available}]}
- name: a revision whose runtime is down
  healthStatus: {status: Progressing, message: RuntimeHealthy is False, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    apiVersion: pkg.crossplane.io/v1
    kind: ProviderRevision
    status: {conditions: [{type: RevisionHealthy, status: 'True'}, {type: RuntimeHealthy, status: 'False'}]}
- name: an inactive revision
  healthStatus: {status: Suspended, message: it is inactive}
  object:
    <<: *base
    apiVersion: pkg.crossplane.io/v1
    kind: ProviderRevision
    spec: {desiredState: Inactive}
    status: {conditions: [{type: RevisionHealthy, status: 'True'}]}
- name: an established definition
  healthStatus: {status: Healthy}
  object:
    <<: *base
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    status: {conditions: [{type: Established, status: 'True'}]}
- name: a failed operation
  healthStatus: {status: Degraded, message: too many failures, final: true, serving: false}
  object:
    <<: *base
    apiVersion: ops.crossplane.io/v1alpha1
    kind: Operation
    status: {conditions: [{type: Succeeded, status: 'False', reason: PipelineError, message: too many failures}]}
- name: a definition that was just activated
  healthStatus: {status: Progressing, message: it is being activated, degradedAfter: ''}
  object:
    <<: *base
    apiVersion: apiextensions.crossplane.io/v1alpha1
    kind: ManagedResourceDefinition
    spec: {state: Active}
    status: {conditions: [{type: Established, status: 'False', reason: InactiveManagedResource}]}
