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
- name: healthy since its first success
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      history: [{lastReconciledStatus: ReconciliationSucceeded, firstReconciled: '2026-03-01T10:00:00Z'}]
      conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-03-01T12:00:00Z'}]
- name: a failure in between restarts the clock
  healthStatus: {status: Healthy, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status:
      history: [{lastReconciledStatus: ReconciliationSucceeded, firstReconciled: '2026-03-01T10:00:00Z'}, {lastReconciledStatus: HealthCheckFailed, lastReconciled: '2026-03-01T11:00:00Z'}]
      conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-03-01T12:00:00Z'}]
- name: a routine run
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      observedGeneration: 1
      lastAppliedRevision: main@sha1:aa
      history: [{lastReconciledStatus: ReconciliationSucceeded, firstReconciled: '2026-03-01T10:00:00Z'}]
      conditions:
      - {type: Ready, status: Unknown, reason: Progressing, message: busy, observedGeneration: 1}
      - {type: Reconciling, status: 'True', reason: Progressing}
      lastAttemptedRevision: main@sha1:aa
- name: a run of a new revision
  healthStatus: {status: Progressing, message: busy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      lastAppliedRevision: main@sha1:aa
      history: [{lastReconciledStatus: ReconciliationSucceeded, firstReconciled: '2026-03-01T10:00:00Z'}]
      conditions:
      - {type: Ready, status: Unknown, reason: Progressing, message: busy, observedGeneration: 1}
      - {type: Reconciling, status: 'True', reason: Progressing}
      lastAttemptedRevision: main@sha1:bb
- name: a run of a new generation
  healthStatus: {status: Progressing, message: busy}
  object:
    <<: *base
    status:
      observedGeneration: 0
      lastAppliedRevision: main@sha1:aa
      history: [{lastReconciledStatus: ReconciliationSucceeded, firstReconciled: '2026-03-01T10:00:00Z'}]
      conditions:
      - {type: Ready, status: Unknown, reason: Progressing, message: busy, observedGeneration: 1}
      - {type: Reconciling, status: 'True', reason: Progressing}
      lastAttemptedRevision: main@sha1:aa
- name: a run after a failure
  healthStatus: {status: Progressing, message: busy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      lastAppliedRevision: main@sha1:aa
      history: [{lastReconciledStatus: HealthCheckFailed, lastReconciled: '2026-03-01T11:00:00Z'}]
      conditions:
      - {type: Ready, status: Unknown, reason: Progressing, message: busy, observedGeneration: 1}
      - {type: Reconciling, status: 'True', reason: Progressing}
      lastAttemptedRevision: main@sha1:aa
