base: &base
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: x, generation: 1}
  spec: {replicas: 2}

tests:
- name: no status
  healthStatus: {status: Progressing, message: 0 of 2 replicas are updated, degradedAfter: ''}
  object: *base
- name: healthy since its last rollout
  healthStatus: {status: Healthy, since: '2026-03-01T12:00:00Z'}
  object:
    <<: *base
    status:
      replicas: 2
      updatedReplicas: 2
      availableReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z', lastUpdateTime: '2026-03-01T12:00:00Z'}
- name: scaled to zero
  healthStatus: {status: Healthy, message: no replicas are wanted}
  object:
    <<: *base
    spec: {replicas: 0}
    status:
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: rolling
  healthStatus: {status: Progressing, message: 1 of 2 replicas are updated, degradedAfter: ''}
  object:
    <<: *base
    status:
      replicas: 3
      updatedReplicas: 1
      availableReplicas: 2
      unavailableReplicas: 1
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: rolling}
- name: old pods are ending
  healthStatus: {status: Progressing, message: old replicas are still running, degradedAfter: ''}
  object:
    <<: *base
    status:
      replicas: 3
      updatedReplicas: 2
      availableReplicas: 3
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: rolling}
- name: one pod is down
  healthStatus: {status: Progressing, message: 1 of 2 replicas are available, degradedAfter: ''}
  object:
    <<: *base
    status:
      replicas: 2
      updatedReplicas: 2
      availableReplicas: 1
      unavailableReplicas: 1
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: a first rollout is left to its own deadline
  healthStatus: {status: Progressing, message: too few pods, degradedAfter: ''}
  object:
    <<: *base
    status:
      replicas: 2
      updatedReplicas: 2
      unavailableReplicas: 2
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: rolling}
- name: died after its rollout
  healthStatus: {status: Progressing, message: too few pods, degradedAfter: 10m, serving: false, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status:
      replicas: 2
      updatedReplicas: 2
      unavailableReplicas: 2
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: its progress deadline is its grace
  healthStatus: {status: Progressing, message: too few pods, degradedAfter: 1800s, serving: false}
  object:
    <<: *base
    spec: {replicas: 2, progressDeadlineSeconds: 1800}
    status:
      replicas: 2
      updatedReplicas: 2
      unavailableReplicas: 2
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: below its minimum, with a pod left
  healthStatus: {status: Progressing, message: too few pods, degradedAfter: 10m, serving: true}
  object:
    <<: *base
    status:
      replicas: 2
      updatedReplicas: 2
      availableReplicas: 1
      unavailableReplicas: 1
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: a failed rollout with old pods
  healthStatus: {status: Degraded, message: timed out, serving: true, since: '2026-03-01T12:00:00Z'}
  object:
    <<: *base
    status:
      replicas: 3
      updatedReplicas: 1
      availableReplicas: 2
      unavailableReplicas: 1
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: timed out, lastTransitionTime: '2026-03-01T12:00:00Z'}
- name: a failed rollout with no pods
  healthStatus: {status: Degraded, message: timed out, serving: false}
  object:
    <<: *base
    status:
      replicas: 2
      updatedReplicas: 2
      unavailableReplicas: 2
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: timed out, lastTransitionTime: '2026-03-01T12:00:00Z'}
- name: Available can be True with no pod
  healthStatus: {status: Degraded, message: timed out, serving: false}
  object:
    <<: *base
    status:
      replicas: 2
      updatedReplicas: 2
      unavailableReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: timed out, lastTransitionTime: '2026-03-01T12:00:00Z'}
- name: a quota holds up the rollout
  healthStatus: {status: Progressing, message: over quota, degradedAfter: 10m, serving: true, waiting: false, explainedBy: []}
  object:
    <<: *base
    status:
      replicas: 2
      availableReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: rolling}
      - {type: ReplicaFailure, status: 'True', reason: FailedCreate, message: over quota}
- name: a quota is named as the cause
  healthStatus: {status: Degraded, message: timed out; over quota, serving: false}
  object:
    <<: *base
    status:
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: timed out, lastTransitionTime: '2026-03-01T12:00:00Z'}
      - {type: ReplicaFailure, status: 'True', reason: FailedCreate, message: over quota}
- name: paused
  healthStatus: {status: Suspended, message: its rollout is paused}
  object:
    <<: *base
    spec: {replicas: 2, paused: true}
    status:
      replicas: 2
      updatedReplicas: 2
      availableReplicas: 2
      conditions: [{type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}]
- name: a pause does not hide an outage
  healthStatus: {status: Progressing, message: too few pods, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    spec: {replicas: 2, paused: true}
    status:
      replicas: 2
      updatedReplicas: 2
      unavailableReplicas: 2
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
- name: Available, with its last pod gone
  healthStatus: {status: Progressing, message: 0 of 2 replicas are ready, degradedAfter: 10m, serving: false, sinceStatusWrite: true}
  object:
    <<: *base
    status:
      updatedReplicas: 2
      unavailableReplicas: 2
      conditions:
      - {type: Available, status: 'True'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable}
- name: paused and Available, with its last pod gone
  healthStatus: {status: Progressing, message: 0 of 2 replicas are ready, degradedAfter: 10m, serving: false, sinceStatusWrite: true}
  object:
    <<: *base
    spec: {replicas: 2, paused: true}
    status:
      unavailableReplicas: 2
      conditions:
      - {type: Available, status: 'True'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable}
- name: a ready pod serves before it is available
  healthStatus: {status: Progressing, message: Available is False, serving: true, waiting: true}
  object:
    <<: *base
    status: {readyReplicas: 2, unavailableReplicas: 2, conditions: [{type: Available, status: 'False'}]}
- name: a first rollout whose pods are refused is no plain wait
  healthStatus: {status: Progressing, message: Available is False; over quota, waiting: false}
  object:
    <<: *base
    status:
      conditions:
      - {type: Available, status: 'False'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetCreated}
      - {type: ReplicaFailure, status: 'True', message: over quota}
- name: losing the last pod is an outage
  healthStatus: {status: Progressing, message: down, idle: true, outage: true}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: x, generation: 1}
    spec: {replicas: 1}
    status: {readyReplicas: 0, conditions: [{type: Available, status: 'False', message: down}, {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, message: down}]}
- name: a rollout with no pod yet is no outage
  healthStatus: {status: Progressing, message: down, idle: true, outage: false}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: x, generation: 1}
    spec: {replicas: 1}
    status: {readyReplicas: 0, conditions: [{type: Available, status: 'False', message: down}, {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: down}]}
- name: scaled to zero, it is idle
  healthStatus: {status: Healthy, message: no replicas are wanted, idle: true, outage: false}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: x, generation: 1}
    spec: {replicas: 0}
    status: {conditions: [{type: Available, status: 'True'}]}
- name: with a ready pod, it is not idle
  healthStatus: {status: Healthy, idle: false, outage: false}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: x, generation: 1}
    spec: {replicas: 1}
    status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True'}]}
