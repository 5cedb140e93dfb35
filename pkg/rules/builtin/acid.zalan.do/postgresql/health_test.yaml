base: &base
  apiVersion: acid.zalan.do/v1
  kind: postgresql
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: running
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {PostgresClusterStatus: Running}
- name: Creating
  healthStatus: {status: Progressing, message: its status is Creating, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {PostgresClusterStatus: Creating}
- name: Updating
  healthStatus: {status: Progressing, message: its status is Updating, degradedAfter: '', waiting: true}
  object:
    <<: *base
    status: {PostgresClusterStatus: Updating}
- name: CreateFailed
  healthStatus: {status: Degraded, message: its status is CreateFailed, serving: false}
  object:
    <<: *base
    status: {PostgresClusterStatus: CreateFailed}
- name: Invalid
  healthStatus: {status: Degraded, message: its status is Invalid, final: true, serving: false}
  object:
    <<: *base
    status: {PostgresClusterStatus: Invalid}
- name: UpdateFailed
  healthStatus: {status: Degraded, message: its status is UpdateFailed, serving: true}
  object:
    <<: *base
    status: {PostgresClusterStatus: UpdateFailed}
- name: SyncFailed
  healthStatus: {status: Degraded, message: its status is SyncFailed, serving: true}
  object:
    <<: *base
    status: {PostgresClusterStatus: SyncFailed}
