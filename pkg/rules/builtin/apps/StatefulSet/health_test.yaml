base: &base
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: x, generation: 1}
  spec: {replicas: 3}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: ready
  healthStatus: {status: Healthy, idle: false, outage: false, sinceStatusWrite: true}
  object:
    <<: *base
    status: {observedGeneration: 1, readyReplicas: 3}
- name: scaled to zero
  healthStatus: {status: Healthy, message: no replicas are wanted, idle: true, outage: false}
  object:
    <<: *base
    spec: {replicas: 0}
    status: {observedGeneration: 1}
- name: none ready
  healthStatus: {status: Progressing, message: 0 of 3 replicas are ready, degradedAfter: 10m, serving: false, waiting: true, idle: true, outage: true, sinceStatusWrite: true}
  object:
    <<: *base
    status: {observedGeneration: 1}
- name: some ready
  healthStatus: {status: Progressing, message: 2 of 3 replicas are ready, degradedAfter: ''}
  object:
    <<: *base
    status: {observedGeneration: 1, readyReplicas: 2}
- name: updating
  healthStatus: {status: Progressing, message: 2 of 3 replicas are not yet updated, degradedAfter: ''}
  object:
    <<: *base
    status: {observedGeneration: 1, readyReplicas: 3, updatedReplicas: 1, currentRevision: a, updateRevision: b}
- name: updated down to its partition
  healthStatus: {status: Healthy}
  object:
    <<: *base
    spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}}
    status: {observedGeneration: 1, readyReplicas: 3, updatedReplicas: 1, currentRevision: a, updateRevision: b}
- name: updated only on delete
  healthStatus: {status: Healthy}
  object:
    <<: *base
    spec: {replicas: 3, updateStrategy: {type: OnDelete}}
    status: {observedGeneration: 1, readyReplicas: 3, updatedReplicas: 1, currentRevision: a, updateRevision: b}
- name: a rollout replaces its only pod
  healthStatus: {status: Progressing, message: 0 of 1 replicas are ready, idle: true, outage: false}
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: x, generation: 1}
    spec: {replicas: 1}
    status: {observedGeneration: 1, updatedReplicas: 1, currentRevision: a, updateRevision: b}
