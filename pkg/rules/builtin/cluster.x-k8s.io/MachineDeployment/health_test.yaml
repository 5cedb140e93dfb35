base: &base
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: MachineDeployment
  metadata: {name: x, generation: 1}
  spec: {replicas: 3}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: available
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      phase: Running
      conditions: [{type: Available, status: 'True'}, {type: RollingOut, status: 'False'}, {type: ScalingUp, status: 'False'}]
- name: rolling
  healthStatus: {status: Progressing, message: RollingOut is True, degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Available, status: 'True'}, {type: RollingOut, status: 'True'}]}
- name: Running, with no machine available
  healthStatus: {status: Progressing, message: too few machines, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      phase: Running
      replicas: 3
      conditions: [{type: Available, status: 'False', reason: NotAvailable, message: too few machines}]
- name: below its minimum
  healthStatus: {status: Progressing, message: too few machines, degradedAfter: 10m, serving: true}
  object:
    <<: *base
    status:
      availableReplicas: 1
      conditions: [{type: Available, status: 'False', reason: NotAvailable, message: too few machines}]
- name: paused
  healthStatus: {status: Suspended, message: reconciliation is paused}
  object:
    <<: *base
    status:
      conditions:
      - {type: Available, status: 'False', reason: NotAvailable, message: too few machines}
      - {type: Paused, status: 'True'}
- name: v1beta1, available
  healthStatus: {status: Healthy}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {conditions: [{type: Ready, status: 'True'}, {type: Available, status: 'True'}]}
- name: v1beta1, with no conditions
  healthStatus: {status: Progressing, message: 1 of 3 replicas are ready, degradedAfter: ''}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: Running, readyReplicas: 1}
- name: v1beta1, failed
  healthStatus: {status: Degraded, message: its phase is Failed, serving: false}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: Failed}
- name: v1beta1, scaling down
  healthStatus: {status: Progressing, message: its phase is ScalingDown, degradedAfter: ''}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: ScalingDown, readyReplicas: 4}
- name: Available, with no machine ready
  healthStatus: {status: Progressing, message: 0 of 3 replicas are ready, degradedAfter: 10m, sinceStatusWrite: true}
  object:
    <<: *base
    status: {phase: Running, replicas: 3, readyReplicas: 0, conditions: [{type: Available, status: 'True'}]}
