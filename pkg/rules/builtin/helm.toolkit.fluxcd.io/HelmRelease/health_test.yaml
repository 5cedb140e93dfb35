base: &base
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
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
- name: waiting for its chart
  healthStatus: {status: Progressing, message: Ready is False (SourceNotReady), degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: SourceNotReady}]}
- name: the install failed
  healthStatus: {status: Degraded, message: gave up, serving: false}
  object:
    <<: *base
    status:
      history: [{status: failed}]
      conditions:
      - {type: Stalled, status: 'True', reason: RetriesExceeded, message: gave up}
      - {type: Ready, status: 'False', reason: InstallFailed}
- name: rolled back
  healthStatus: {status: Degraded, message: rolled back, serving: true}
  object:
    <<: *base
    status:
      conditions:
      - {type: Ready, status: 'False', reason: RollbackSucceeded, message: rolled back}
      - {type: Remediated, status: 'True', reason: RollbackSucceeded}
- name: the upgrade never began
  healthStatus: {status: Degraded, message: bad values, serving: true}
  object:
    <<: *base
    status:
      history: [{status: deployed}]
      conditions: [{type: Ready, status: 'False', reason: UpgradeFailed, message: bad values}]
- name: a failed upgrade leaves the last release
  healthStatus: {status: Degraded, message: timed out, serving: true}
  object:
    <<: *base
    status:
      history: [{status: failed}, {status: superseded}]
      conditions: [{type: Ready, status: 'False', reason: UpgradeFailed, message: timed out}]
- name: a failed upgrade was uninstalled
  healthStatus: {status: Degraded, message: timed out, serving: false}
  object:
    <<: *base
    status:
      history: [{status: uninstalled}, {status: superseded}]
      conditions: [{type: Ready, status: 'False', reason: UpgradeFailed, message: timed out}]
- name: a routine run
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      lastAttemptedRevision: 1.0.0
      lastAttemptedConfigDigest: a
      history: [{status: deployed, chartVersion: 1.0.0, configDigest: a}]
      conditions:
      - {type: Ready, status: Unknown, reason: Progressing, message: busy, observedGeneration: 1}
      - {type: Reconciling, status: 'True', reason: Progressing}
      - {type: Released, status: 'True'}
- name: an upgrade to a new chart
  healthStatus: {status: Progressing, message: busy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      lastAttemptedRevision: 1.1.0
      lastAttemptedConfigDigest: a
      history: [{status: deployed, chartVersion: 1.0.0, configDigest: a}]
      conditions:
      - {type: Ready, status: Unknown, reason: Progressing, message: busy, observedGeneration: 1}
      - {type: Reconciling, status: 'True', reason: Progressing}
      - {type: Released, status: 'True'}
- name: an upgrade to new values
  healthStatus: {status: Progressing, message: busy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      lastAttemptedRevision: 1.0.0
      lastAttemptedConfigDigest: b
      history: [{status: deployed, chartVersion: 1.0.0, configDigest: a}]
      conditions:
      - {type: Ready, status: Unknown, reason: Progressing, message: busy, observedGeneration: 1}
      - {type: Reconciling, status: 'True', reason: Progressing}
      - {type: Released, status: 'True'}
- name: a run after a failure
  healthStatus: {status: Progressing, message: busy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      lastAttemptedRevision: 1.0.0
      lastAttemptedConfigDigest: a
      history: [{status: deployed, chartVersion: 1.0.0, configDigest: a}]
      conditions:
      - {type: Ready, status: Unknown, reason: Progressing, message: busy, observedGeneration: 1}
      - {type: Reconciling, status: 'True', reason: Progressing}
      - {type: Released, status: 'False'}
