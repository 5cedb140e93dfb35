base: &base
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: MachinePool
  metadata: {name: x, generation: 1}
  spec: {replicas: 3}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: running
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {phase: Running, replicas: 3, readyReplicas: 3, conditions: [{type: Paused, status: 'False', reason: NotPaused}]}
- name: running, counted in the old place
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {phase: Running, replicas: 3, deprecated: {v1beta1: {readyReplicas: 3, conditions: [{type: Ready, status: 'True'}]}}}
- name: pending
  healthStatus: {status: Progressing, message: its phase is Pending, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Pending}
- name: provisioning
  healthStatus: {status: Progressing, message: its phase is Provisioning, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Provisioning}
- name: provisioned
  healthStatus: {status: Progressing, message: its phase is Provisioned, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Provisioned}
- name: deleting
  healthStatus: {status: Progressing, message: its phase is Deleting, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Deleting}
- name: provisioning has no deadline
  healthStatus: {status: Progressing, message: 'its phase is Provisioning: no node', degradedAfter: ''}
  object:
    <<: *base
    status:
      phase: Provisioning
      deprecated:
        v1beta1:
          conditions:
          - {type: ReplicasReady, status: 'False', reason: WaitingForReplicasReady, message: no node, lastTransitionTime: '2026-03-01T10:00:00Z', severity: Info}
- name: scaling up
  healthStatus: {status: Progressing, message: '2 of 3 replicas are ready: no node', degradedAfter: ''}
  object:
    <<: *base
    status:
      phase: ScalingUp
      readyReplicas: 2
      deprecated:
        v1beta1:
          conditions:
          - {type: ReplicasReady, status: 'False', reason: WaitingForReplicasReady, message: no node, lastTransitionTime: '2026-03-01T10:00:00Z', severity: Info}
- name: scaling down
  healthStatus: {status: Progressing, message: 4 of 3 replicas are ready, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: ScalingDown, readyReplicas: 4}
- name: under an autoscaler
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {phase: Scaling, readyReplicas: 2}
- name: under an autoscaler, with no node
  healthStatus: {status: Progressing, message: 0 of 3 replicas are ready, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Scaling, replicas: 3, conditions: [{type: Paused, status: 'False', reason: NotPaused}]}
- name: dead
  healthStatus:
    status: Progressing
    message: '0 of 3 replicas are ready: no node'
    degradedAfter: 10m
    serving: false
    since: '2026-03-01T10:00:00Z'
  object:
    <<: *base
    status:
      phase: ScalingUp
      replicas: 3
      deprecated:
        v1beta1:
          conditions:
          - {type: ReplicasReady, status: 'False', reason: WaitingForReplicasReady, message: no node, lastTransitionTime: '2026-03-01T10:00:00Z', severity: Info}
- name: scaled to zero
  healthStatus: {status: Healthy}
  object:
    <<: *base
    spec: {replicas: 0}
    status: {phase: Running, replicas: 0}
- name: an error
  healthStatus: {status: Degraded, message: over quota, serving: false}
  object:
    <<: *base
    status:
      phase: Provisioning
      deprecated: {v1beta1: {conditions: [{type: InfrastructureReady, status: 'False', message: over quota, severity: Error}]}}
- name: an error, with nodes left
  healthStatus: {status: Degraded, message: over quota, serving: true}
  object:
    <<: *base
    status:
      phase: ScalingUp
      readyReplicas: 2
      deprecated: {v1beta1: {conditions: [{type: InfrastructureReady, status: 'False', message: over quota, severity: Error}]}}
- name: a deprecated failure
  healthStatus: {status: Degraded, message: no such image, serving: false}
  object:
    <<: *base
    status: {phase: Provisioning, deprecated: {v1beta1: {failureMessage: no such image, conditions: []}}}
- name: paused
  healthStatus: {status: Suspended, message: reconciliation is paused}
  object:
    <<: *base
    status: {phase: Running, conditions: [{type: Paused, status: 'True'}]}
- name: v1beta1, running
  healthStatus: {status: Healthy}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
- name: v1beta1, dead
  healthStatus: {status: Progressing, message: '0 of 3 replicas are ready: no node', degradedAfter: 10m, serving: false}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status:
      phase: Scaling
      replicas: 3
      conditions:
      - {type: ReplicasReady, status: 'False', reason: WaitingForReplicasReady, message: no node, lastTransitionTime: '2026-03-01T10:00:00Z', severity: Info}
- name: v1beta1, failed
  healthStatus: {status: Degraded, message: no such image, serving: false}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: Failed, failureMessage: no such image}
- name: v1beta1, unknown
  healthStatus: {status: Degraded, message: its phase is Unknown, serving: false}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: Unknown}
- name: v1beta1, paused
  healthStatus: {status: Suspended, message: reconciliation is paused}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: Running, v1beta2: {conditions: [{type: Paused, status: 'True'}]}}
- name: the new count only repeats replicas
  healthStatus: {status: Progressing, message: '0 of 3 replicas are ready: no node', degradedAfter: 10m, waiting: true}
  object:
    <<: *base
    status:
      phase: ScalingUp
      replicas: 3
      readyReplicas: 3
      deprecated: {v1beta1: {unavailableReplicas: 3, conditions: [{type: ReplicasReady, status: 'False', severity: Info, message: no node}]}}
