base: &base
  apiVersion: mongodbcommunity.mongodb.com/v1
  kind: MongoDBCommunity
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: running
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {phase: Running}
- name: pending
  healthStatus: {status: Progressing, message: its phase is Pending, degradedAfter: '', waiting: true}
  object:
    <<: *base
    status: {phase: Pending}
- name: never ran
  healthStatus: {status: Progressing, message: no such Secret, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {phase: Failed, message: no such Secret, version: ''}
- name: a change failed
  healthStatus: {status: Degraded, message: no such Secret, serving: true}
  object:
    <<: *base
    status: {phase: Failed, message: no such Secret, version: 8.0.4}
