base: &base
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {observedGeneration: 1, desiredNumberScheduled: 3, numberReady: 3, updatedNumberScheduled: 3}
- name: no node matches
  healthStatus: {status: Healthy, message: no replicas are wanted}
  object:
    <<: *base
    status: {observedGeneration: 1, desiredNumberScheduled: 0}
- name: none ready
  healthStatus: {status: Progressing, message: 0 of 3 replicas are ready, degradedAfter: 10m, serving: false, waiting: true}
  object:
    <<: *base
    status: {observedGeneration: 1, desiredNumberScheduled: 3, numberReady: 0, updatedNumberScheduled: 3}
- name: updating
  healthStatus: {status: Progressing, message: 2 of 3 replicas are not yet updated, degradedAfter: ''}
  object:
    <<: *base
    status: {observedGeneration: 1, desiredNumberScheduled: 3, numberReady: 3, updatedNumberScheduled: 1}
- name: updated only on delete
  healthStatus: {status: Healthy}
  object:
    <<: *base
    spec: {updateStrategy: {type: OnDelete}}
    status: {observedGeneration: 1, desiredNumberScheduled: 3, numberReady: 3, updatedNumberScheduled: 1}
- name: it has lost its only pod
  healthStatus: {status: Progressing, message: 0 of 1 replicas are ready, idle: true, sinceStatusWrite: true, outage: true}
  object:
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: x, generation: 1}
    spec: {}
    status: {observedGeneration: 1, desiredNumberScheduled: 1, currentNumberScheduled: 1, updatedNumberScheduled: 1, numberReady: 0}
- name: a rollout has yet to replace its only pod
  healthStatus: {status: Progressing, message: 0 of 1 replicas are ready, idle: true, sinceStatusWrite: true, outage: false}
  object:
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: x, generation: 1}
    spec: {}
    status: {observedGeneration: 1, desiredNumberScheduled: 1, currentNumberScheduled: 1, updatedNumberScheduled: 0, numberReady: 0}
