base: &base
  apiVersion: pgv2.percona.com/v2
  kind: PerconaPGCluster
  metadata: {name: x, generation: 1}

tests:
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {state: ready}
- name: its only instance restarts
  healthStatus: {status: Progressing, message: 'its state is initializing: ready database pods: 0', degradedAfter: 10m, waiting: true, serving: false, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    metadata: {name: x, managedFields: [{subresource: status, time: '2026-03-01T10:00:00Z'}]}
    status: {state: initializing, postgres: {size: 1, ready: 0}, conditions: [{type: ReadyForBackup, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}]}
- name: only the backup host is down
  healthStatus: {status: Progressing, message: 'its state is initializing: ready database pods: 3', degradedAfter: 10m, waiting: true, serving: true}
  object:
    <<: *base
    status: {state: initializing, postgres: {size: 3, ready: 3}, pgbouncer: {size: 1, ready: 1}}
