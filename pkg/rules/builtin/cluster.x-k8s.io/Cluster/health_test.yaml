base: &base
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus:
    status: Progressing
    message: its controller has not reported on it yet
    degradedAfter: ''
    parts: [{name: controlPlane, status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}]
  object: *base
- name: available
  healthStatus: {status: Healthy, parts: [{name: controlPlane, status: Healthy}]}
  object:
    <<: *base
    status:
      initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions:
      - {type: Available, status: 'True'}
      - {type: ControlPlaneAvailable, status: 'True'}
      - {type: Paused, status: 'False'}
- name: being built
  healthStatus:
    status: Progressing
    message: its control plane is not yet initialized
    degradedAfter: ''
    parts: [{name: controlPlane, status: Progressing, message: its control plane is not yet initialized, degradedAfter: ''}]
  object:
    <<: *base
    status:
      phase: Provisioned
      initialization: {infrastructureProvisioned: true}
      conditions:
      - {type: Available, status: 'False'}
      - {type: ControlPlaneAvailable, status: 'False', message: etcd is down, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: initialized, and not yet available
  healthStatus:
    status: Progressing
    message: etcd is down
    degradedAfter: 10m
    serving: false
    since: '2026-03-01T11:00:00Z'
    parts:
    - {name: controlPlane, status: Progressing, message: etcd is down, degradedAfter: 10m, serving: false, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status:
      initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions:
      - {type: Available, status: 'False'}
      - {type: ControlPlaneAvailable, status: 'False', message: etcd is down, lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: ControlPlaneInitialized, status: 'True', lastTransitionTime: '2026-03-01T11:00:00Z'}
- name: its control plane is down
  healthStatus:
    status: Degraded
    message: etcd is down
    serving: false
    since: '2026-03-01T10:00:00Z'
    parts: [{name: controlPlane, status: Degraded, message: etcd is down, serving: false, since: '2026-03-01T10:00:00Z'}]
  object:
    <<: *base
    status:
      initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions:
      - {type: Available, status: 'False'}
      - {type: ControlPlaneAvailable, status: 'False', message: etcd is down, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: its infrastructure is unready under an available control plane
  healthStatus:
    status: Progressing
    message: no load balancer
    degradedAfter: 10m
    serving: true
    parts: [{name: controlPlane, status: Progressing, message: no load balancer, degradedAfter: 10m, serving: true}]
  object:
    <<: *base
    status:
      initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions:
      - {type: Available, status: 'False'}
      - {type: ControlPlaneAvailable, status: 'True'}
      - {type: InfrastructureReady, status: 'False', message: no load balancer}
- name: it cannot be reached
  healthStatus:
    status: Progressing
    message: no answer
    degradedAfter: 10m
    serving: false
    parts: [{name: controlPlane, status: Progressing, message: no answer, degradedAfter: 10m, serving: false}]
  object:
    <<: *base
    status:
      initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions:
      - {type: Available, status: 'False'}
      - {type: ControlPlaneAvailable, status: Unknown}
      - {type: RemoteConnectionProbe, status: 'False', message: no answer}
- name: broken workers leave the control plane alone
  healthStatus:
    status: Progressing
    message: no worker
    degradedAfter: 10m
    serving: true
    parts: [{name: controlPlane, status: Healthy}]
  object:
    <<: *base
    status:
      initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions:
      - {type: Available, status: 'False'}
      - {type: ControlPlaneAvailable, status: 'True'}
      - {type: WorkersAvailable, status: 'False', message: no worker}
- name: paused for a move
  healthStatus:
    status: Suspended
    message: reconciliation is paused
    parts: [{name: controlPlane, status: Suspended, message: reconciliation is paused}]
  object:
    <<: *base
    spec: {paused: true}
    status:
      initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
      conditions:
      - {type: Available, status: 'False'}
      - {type: ControlPlaneAvailable, status: 'False', message: etcd is down, lastTransitionTime: '2026-03-01T10:00:00Z'}
- name: paused by annotation
  healthStatus:
    status: Suspended
    message: reconciliation is paused
    parts: [{name: controlPlane, status: Suspended, message: reconciliation is paused}]
  object:
    <<: *base
    metadata: {name: x, generation: 1, annotations: {cluster.x-k8s.io/paused: ''}}
- name: v1beta1, ready
  healthStatus: {status: Healthy, parts: [{name: controlPlane, status: Healthy}]}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {conditions: [{type: Ready, status: 'True'}]}
- name: v1beta1, being built
  healthStatus:
    status: Progressing
    message: Ready is False (WaitingForControlPlane)
    degradedAfter: ''
    parts: [{name: controlPlane, status: Progressing, message: Ready is False (WaitingForControlPlane), degradedAfter: ''}]
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {conditions: [{type: Ready, status: 'False', reason: WaitingForControlPlane, severity: Info}]}
- name: v1beta1, rolling its control plane
  healthStatus:
    status: Progressing
    message: rolling
    degradedAfter: 10m
    serving: true
    parts: [{name: controlPlane, status: Progressing, message: rolling, degradedAfter: 10m, serving: true}]
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status:
      conditions:
      - {type: Ready, status: 'False', severity: Warning}
      - {type: ControlPlaneReady, status: 'False', message: rolling, severity: Warning}
- name: v1beta1, an error
  healthStatus:
    status: Degraded
    message: no network
    serving: false
    parts: [{name: controlPlane, status: Degraded, message: no network, serving: false}]
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status:
      conditions:
      - {type: Ready, status: 'False', severity: Error}
      - {type: InfrastructureReady, status: 'False', message: no network, severity: Error}
- name: v1beta1, with the new conditions
  healthStatus:
    status: Degraded
    message: etcd is down
    serving: false
    parts: [{name: controlPlane, status: Degraded, message: etcd is down, serving: false}]
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status:
      controlPlaneReady: true
      v1beta2:
        conditions:
        - {type: Available, status: 'False'}
        - {type: ControlPlaneAvailable, status: 'False', message: etcd is down, lastTransitionTime: '2026-03-01T10:00:00Z'}
      conditions: [{type: Ready, status: 'True'}]
- name: v1beta1, failed
  healthStatus:
    status: Degraded
    message: no credentials
    serving: false
    parts: [{name: controlPlane, status: Degraded, message: no credentials, serving: false}]
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: Failed, failureMessage: no credentials}
- name: the alpha versions are read as v1beta1
  healthStatus: {status: Degraded, message: no network}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1alpha4
    status: {conditions: [{type: Ready, status: 'False', message: no network, severity: Error}]}
- name: v1beta1, recovered with its phase still Failed
  healthStatus: {status: Healthy}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status: {phase: Failed, failureMessage: once, conditions: [{type: Ready, status: 'True'}]}
- name: v1beta1, an infrastructure error under a ready control plane
  healthStatus: {status: Degraded, message: no quota, serving: true}
  object:
    <<: *base
    apiVersion: cluster.x-k8s.io/v1beta1
    status:
      conditions:
      - {type: ControlPlaneReady, status: 'True'}
      - {type: InfrastructureReady, status: 'False', severity: Error, message: no quota}
