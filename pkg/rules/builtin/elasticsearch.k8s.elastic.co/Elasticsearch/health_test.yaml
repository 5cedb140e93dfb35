base: &base
  apiVersion: elasticsearch.k8s.elastic.co/v1
  kind: Elasticsearch
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: green
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {phase: Ready, health: green, availableNodes: 3}
- name: yellow
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {phase: Ready, health: yellow, availableNodes: 1}
- name: red
  healthStatus: {status: Degraded, message: 'its health is red: some primary shards are unassigned', serving: true}
  object:
    <<: *base
    status: {phase: Ready, health: red, availableNodes: 2}
- name: no node
  healthStatus: {status: Progressing, message: no node is available, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {phase: ApplyingChanges, health: unknown}
- name: out of reach
  healthStatus: {status: Progressing, message: its operator cannot tell its health, degradedAfter: 10m, waiting: true, serving: true}
  object:
    <<: *base
    status: {phase: ApplyingChanges, health: unknown, availableNodes: 1}
- name: a rolling change
  healthStatus: {status: Progressing, message: its phase is ApplyingChanges, degradedAfter: '', waiting: true}
  object:
    <<: *base
    status: {phase: ApplyingChanges, health: yellow, availableNodes: 2}
- name: stalled
  healthStatus: {status: Degraded, message: the shutdown of a node has stalled, serving: true}
  object:
    <<: *base
    status: {phase: Stalled, health: green, availableNodes: 3}
- name: an invalid change
  healthStatus: {status: Degraded, message: its spec is invalid, final: true, serving: true}
  object:
    <<: *base
    status: {phase: Invalid, health: green, availableNodes: 3}
- name: invalid from the start
  healthStatus: {status: Degraded, message: its spec is invalid, final: true, serving: false}
  object:
    <<: *base
    status: {phase: Invalid}
