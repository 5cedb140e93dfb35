base: &base
  apiVersion: rabbitmq.com/v1beta1
  kind: RabbitmqCluster
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: healthy, with a warning
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: ClusterAvailable, status: 'True'}, {type: AllReplicasReady, status: 'True'}, {type: NoWarnings, status: 'False'}]}
- name: just created
  healthStatus: {status: Progressing, message: ClusterAvailable is Unknown (CouldNotRetrieveEndpoints), degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: ClusterAvailable, status: 'Unknown', reason: CouldNotRetrieveEndpoints}, {type: ReconcileSuccess, status: 'Unknown', reason: Initialising}]}
- name: no endpoint
  healthStatus: {status: Progressing, message: no endpoints, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: ClusterAvailable, status: 'False', reason: NoEndpointsAvailable, message: no endpoints}, {type: ReconcileSuccess, status: 'True'}]}
- name: a pod is down
  healthStatus: {status: Progressing, message: 2/3 Pods ready, degradedAfter: 10m, waiting: true, serving: true}
  object:
    <<: *base
    status: {conditions: [{type: ClusterAvailable, status: 'True'}, {type: AllReplicasReady, status: 'False', reason: NotAllPodsReady, message: 2/3 Pods ready}]}
- name: a change was refused
  healthStatus: {status: Degraded, message: cannot shrink, serving: true}
  object:
    <<: *base
    status: {conditions: [{type: ClusterAvailable, status: 'True'}, {type: ReconcileSuccess, status: 'False', reason: UnsupportedOperation, message: cannot shrink}]}
- name: its certificate is absent
  healthStatus: {status: Progressing, message: no such Secret, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: ReconcileSuccess, status: 'False', reason: TLSError, message: no such Secret}]}
- name: scaled to zero
  healthStatus: {status: Suspended, message: it is scaled to zero}
  object:
    <<: *base
    status: {conditions: [{type: ClusterAvailable, status: 'False'}, {type: AllReplicasReady, status: 'False', reason: ScaledToZero}]}
- name: paused
  healthStatus: {status: Suspended, message: reconciliation is paused}
  object:
    <<: *base
    metadata: {name: x, labels: {rabbitmq.com/pauseReconciliation: 'true'}}
