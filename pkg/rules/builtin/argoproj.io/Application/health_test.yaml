base: &base
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: healthy, though out of sync
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status: {health: {status: Healthy, lastTransitionTime: '2026-03-01T10:00:00Z'}, sync: {status: OutOfSync}}
- name: not synced yet
  healthStatus: {status: Progressing, message: Argo CD reports it as Missing, degradedAfter: '', waiting: true}
  object:
    <<: *base
    status: {health: {status: Missing}}
- name: suspended
  healthStatus: {status: Suspended, message: one of its resources is suspended}
  object:
    <<: *base
    status: {health: {status: Suspended}}
- name: its first revision is Degraded
  healthStatus: {status: Progressing, message: one of its resources is Degraded, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {health: {status: Degraded}, history: [{id: 0}]}
- name: a later revision is Degraded
  healthStatus: {status: Degraded, message: one of its resources is Degraded, serving: true}
  object:
    <<: *base
    status: {health: {status: Degraded}, history: [{id: 0}, {id: 1}]}
- name: the broken resource is named
  healthStatus: {status: Degraded, message: 'CronJob report is Degraded: it failed', serving: true}
  object:
    <<: *base
    status: {health: {status: Degraded}, resources: [{kind: Deployment, name: web, health: {status: Healthy}}, {kind: CronJob, name: report, health: {status: Degraded, message: it failed}}]}
- name: the repository is out of reach
  healthStatus: {status: Degraded, message: no such host, serving: true}
  object:
    <<: *base
    status: {health: {status: Healthy}, history: [{id: 0}], conditions: [{type: ComparisonError, message: no such host}]}
- name: never rendered
  healthStatus: {status: Progressing, message: no such path, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {health: {status: Healthy}, conditions: [{type: ComparisonError, message: no such path}]}
- name: a warning is no failure
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {health: {status: Healthy}, conditions: [{type: OrphanedResourceWarning}]}
- name: the first sync failed
  healthStatus: {status: Progressing, message: 'its last sync failed: denied', degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {health: {status: Missing}, sync: {status: OutOfSync}, operationState: {phase: Failed, message: denied}}
- name: a failed sync was reverted
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {health: {status: Healthy}, sync: {status: Synced}, operationState: {phase: Failed}}
