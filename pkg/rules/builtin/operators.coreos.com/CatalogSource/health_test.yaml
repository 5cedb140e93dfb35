base: &base
  apiVersion: operators.coreos.com/v1alpha1
  kind: CatalogSource
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {connectionState: {lastObservedState: READY}}
- name: idle
  healthStatus: {status: Progressing, message: the connection to its registry is IDLE, degradedAfter: '', waiting: true}
  object:
    <<: *base
    status: {connectionState: {lastObservedState: IDLE}}
- name: not answering
  healthStatus: {status: Progressing, message: the connection to its registry is TRANSIENT_FAILURE, degradedAfter: 10m, waiting: true, serving: false, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status: {connectionState: {lastObservedState: TRANSIENT_FAILURE, lastConnect: '2026-03-01T10:00:00Z'}}
- name: invalid
  healthStatus: {status: Degraded, message: no image, final: true, serving: false}
  object:
    <<: *base
    status: {reason: SpecInvalidError, message: no image}
- name: a new image fails, and the old serves
  healthStatus: {status: Degraded, message: cannot pull, serving: true}
  object:
    <<: *base
    status: {reason: RegistryServerError, message: cannot pull, connectionState: {lastObservedState: READY}}
