base: &base
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: x}

tests:
- name: bound
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {phase: Bound}
- name: pending
  healthStatus: {status: Progressing, message: it is not yet bound to a volume, degradedAfter: ''}
  object:
    <<: *base
    status: {phase: Pending}
- name: lost
  healthStatus: {status: Degraded, message: its volume is lost, serving: false}
  object:
    <<: *base
    status: {phase: Lost}
