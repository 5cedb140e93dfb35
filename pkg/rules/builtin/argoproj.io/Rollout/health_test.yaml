base: &base
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: healthy since its last rollout
  healthStatus: {status: Healthy, since: '2026-03-01T12:00:00Z'}
  object:
    <<: *base
    status:
      phase: Healthy
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z', lastUpdateTime: '2026-03-01T12:00:00Z'}
- name: progressing
  healthStatus: {status: Progressing, message: more replicas, degradedAfter: ''}
  object:
    <<: *base
    status:
      phase: Progressing
      message: more replicas
      availableReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: rolling}
- name: paused at a step
  healthStatus: {status: Suspended, message: CanaryPauseStep}
  object:
    <<: *base
    status:
      phase: Paused
      message: CanaryPauseStep
      availableReplicas: 2
      conditions: [{type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}]
- name: aborted, with the stable pods serving
  healthStatus: {status: Degraded, message: aborted, serving: true}
  object:
    <<: *base
    status:
      phase: Degraded
      message: aborted
      availableReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'False', reason: RolloutAborted}
- name: timed out with no pods
  healthStatus: {status: Degraded, message: timed out, serving: false}
  object:
    <<: *base
    status:
      phase: Degraded
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: timed out, lastTransitionTime: '2026-03-01T12:00:00Z'}
- name: an invalid spec
  healthStatus: {status: Degraded, message: no such service, serving: false, transient: true}
  object:
    <<: *base
    status: {phase: Degraded, conditions: [{type: InvalidSpec, status: 'True', message: no such service}]}
- name: died after its rollout
  healthStatus: {status: Progressing, message: too few pods, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      phase: Progressing
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: its workload has changed
  healthStatus: {status: Progressing, message: its controller has not yet observed the workload's change, degradedAfter: ''}
  object:
    <<: *base
    metadata: {name: x, generation: 1, annotations: {rollout.argoproj.io/workload-generation: '2'}}
    spec: {workloadRef: {name: x}}
    status: {phase: Degraded, workloadObservedGeneration: '1'}
- name: Available, with its last pod gone
  healthStatus: {status: Progressing, message: 0 of 1 replicas are ready, degradedAfter: 10m, serving: false, sinceStatusWrite: true}
  object:
    <<: *base
    status:
      phase: Progressing
      conditions:
      - {type: Available, status: 'True'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable}
- name: losing the last pod is an outage
  healthStatus: {status: Progressing, message: down, idle: true, outage: true}
  object:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: x, generation: 1}
    spec: {replicas: 1}
    status: {readyReplicas: 0, conditions: [{type: Available, status: 'False', message: down}, {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, message: down}]}
- name: a rollout with no pod yet is no outage
  healthStatus: {status: Progressing, message: down, idle: true, outage: false}
  object:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: x, generation: 1}
    spec: {replicas: 1}
    status: {readyReplicas: 0, conditions: [{type: Available, status: 'False', message: down}, {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: down}]}
