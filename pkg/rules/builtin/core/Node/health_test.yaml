base: &base
  apiVersion: v1
  kind: Node
  metadata: {name: x}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: ready
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      conditions:
      - {type: Ready, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: MemoryPressure, status: 'False', lastTransitionTime: '2026-03-01T11:00:00Z'}
- name: not ready
  healthStatus: {status: Progressing, message: no network plugin, waiting: true, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: KubeletNotReady, message: no network plugin}]}
- name: unreachable
  healthStatus: {status: Degraded, message: Ready is Unknown (NodeStatusUnknown), serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: Unknown, reason: NodeStatusUnknown}]}
- name: no network
  healthStatus: {status: Progressing, message: no route, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}, {type: NetworkUnavailable, status: 'True', message: no route}]}
- name: cordoned
  healthStatus: {status: Suspended, message: it is cordoned}
  object:
    <<: *base
    spec: {unschedulable: true}
    status: {conditions: [{type: Ready, status: 'True'}]}
