base: &base
  apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}]}
- name: in a run
  healthStatus: {status: Progressing, message: Ready is Unknown (Progressing), degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: Unknown, reason: Progressing}, {type: Reconciling, status: 'True'}]}
- name: waiting for a dependency
  healthStatus: {status: Progressing, message: Ready is False (DependencyNotReady), degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: DependencyNotReady}]}
- name: waiting for its source
  healthStatus: {status: Progressing, message: Ready is False (ArtifactFailed), degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: ArtifactFailed}]}
- name: never applied
  healthStatus: {status: Degraded, message: bad patch, serving: false, transient: true, explainedBy: []}
  object:
    <<: *base
    status:
      conditions:
      - {type: Ready, status: 'False', reason: BuildFailed, message: bad patch}
      - {type: Reconciling, status: 'True', reason: ProgressingWithRetry}
- name: a new revision does not build
  healthStatus: {status: Degraded, message: bad patch, serving: true}
  object:
    <<: *base
    status: {lastAppliedRevision: '1', conditions: [{type: Ready, status: 'False', reason: BuildFailed, message: bad patch}]}
- name: what it applied is unhealthy
  healthStatus: {status: Degraded, message: timed out, serving: false}
  object:
    <<: *base
    status:
      lastAppliedRevision: '1'
      conditions: [{type: Ready, status: 'False', reason: HealthCheckFailed, message: timed out}]
- name: a new revision does not become healthy
  healthStatus: {status: Degraded, message: timed out, serving: true}
  object:
    <<: *base
    status:
      lastAppliedRevision: '1'
      lastAttemptedRevision: '2'
      conditions: [{type: Ready, status: 'False', reason: HealthCheckFailed, message: timed out}]
