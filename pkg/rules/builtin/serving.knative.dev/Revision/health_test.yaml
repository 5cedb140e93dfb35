base: &base
  apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: scaled to zero
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions: [{type: Ready, status: 'True'}, {type: Active, status: 'False', reason: NoTraffic, severity: Info}]
- name: deploying
  healthStatus: {status: Progressing, message: Ready is Unknown (Deploying), degradedAfter: ''}
  object:
    <<: *base
    status: {observedGeneration: 1, conditions: [{type: Ready, status: Unknown, reason: Deploying}]}
- name: its container exits
  healthStatus: {status: Degraded, message: exit 1, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions: [{type: Ready, status: 'False', reason: ExitCode1, message: exit 1}, {type: ContainerHealthy, status: 'False'}]
- name: its pod waits for a node
  healthStatus: {status: Progressing, message: Ready is False (Unschedulable), degradedAfter: 10m}
  object:
    <<: *base
    status: {observedGeneration: 1, conditions: [{type: Ready, status: 'False', reason: Unschedulable}]}
- name: one pod exits while another is ready
  healthStatus: {status: Degraded, message: Ready is False (ExitCode1), serving: true}
  object:
    <<: *base
    status: {observedGeneration: 1, actualReplicas: 1, conditions: [{type: Ready, status: 'False', reason: ExitCode1}]}
- name: scaled to zero, it is idle
  healthStatus: {status: Healthy, idle: true}
  object:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    metadata: {name: x, generation: 1}
    spec: {}
    status: {observedGeneration: 1, actualReplicas: 0, conditions: [{type: Ready, status: 'True'}]}
