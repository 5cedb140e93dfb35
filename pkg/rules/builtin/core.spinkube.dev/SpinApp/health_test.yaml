base: &base
  apiVersion: core.spinkube.dev/v1alpha1
  kind: SpinApp
  metadata: {name: x, generation: 1}
  spec: {replicas: 2}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: just created
  healthStatus: {status: Progressing, message: Available is Unknown (DeploymentNotFound), degradedAfter: ''}
  object:
    <<: *base
    status:
      conditions:
      - {type: Available, status: Unknown, reason: DeploymentNotFound}
      - {type: Progressing, status: Unknown, reason: DeploymentNotFound}
- name: starting
  healthStatus: {status: Progressing, message: too few pods, degradedAfter: ''}
  object:
    <<: *base
    status:
      readyReplicas: 0
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: rolling}
- name: a finished rollout
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      readyReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: finished, with Progressing False
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      readyReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'False', reason: NewReplicaSetAvailable}
- name: rolling
  healthStatus: {status: Progressing, message: rolling, degradedAfter: ''}
  object:
    <<: *base
    status:
      readyReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: rolling}
- name: short of replicas
  healthStatus: {status: Progressing, message: 1 of 2 replicas are ready, degradedAfter: ''}
  object:
    <<: *base
    status:
      readyReplicas: 1
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: autoscaled to zero
  healthStatus: {status: Healthy}
  object:
    <<: *base
    spec: {enableAutoscaling: true}
    status:
      readyReplicas: 0
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: past its deadline
  healthStatus: {status: Degraded, message: timed out, serving: false, since: '2026-03-01T12:00:00Z'}
  object:
    <<: *base
    status:
      readyReplicas: 0
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: timed out, lastTransitionTime: '2026-03-01T12:00:00Z'}
- name: past its deadline, with old pods
  healthStatus: {status: Degraded, message: timed out, serving: true}
  object:
    <<: *base
    status:
      readyReplicas: 2
      conditions:
      - {type: Available, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: timed out, lastTransitionTime: '2026-03-01T12:00:00Z'}
- name: its ReplicaSet cannot be made
  healthStatus: {status: Degraded, message: creation failed, serving: false, transient: true}
  object:
    <<: *base
    status:
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'False', reason: ReplicaSetCreateError, message: creation failed}
- name: died after its rollout
  healthStatus: {status: Progressing, message: too few pods, degradedAfter: 10m, serving: false, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status:
      readyReplicas: 0
      conditions:
      - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: too few pods, lastTransitionTime: '2026-03-01T11:00:00Z'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: an empty message
  healthStatus: {status: Progressing, message: Available is False, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      conditions:
      - {type: Available, status: 'False', message: ''}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: Available, with its last pod gone
  healthStatus: {status: Progressing, message: 0 of 2 replicas are ready, degradedAfter: 10m, serving: false, sinceStatusWrite: true}
  object:
    <<: *base
    status:
      readyReplicas: 0
      conditions:
      - {type: Available, status: 'True'}
      - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable}
- name: losing the last pod is an outage
  healthStatus: {status: Progressing, message: down, idle: true, outage: true}
  object:
    apiVersion: core.spinkube.dev/v1alpha1
    kind: SpinApp
    metadata: {name: x, generation: 1}
    spec: {replicas: 1}
    status: {readyReplicas: 0, conditions: [{type: Available, status: 'False', message: down}, {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, message: down}]}
- name: a rollout with no pod yet is no outage
  healthStatus: {status: Progressing, message: down, idle: true, outage: false}
  object:
    apiVersion: core.spinkube.dev/v1alpha1
    kind: SpinApp
    metadata: {name: x, generation: 1}
    spec: {replicas: 1}
    status: {readyReplicas: 0, conditions: [{type: Available, status: 'False', message: down}, {type: Progressing, status: 'True', reason: ReplicaSetUpdated, message: down}]}
