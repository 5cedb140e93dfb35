base: &base
  apiVersion: ps.percona.com/v1
  kind: PerconaServerMySQL
  metadata: {name: x, generation: 1}

tests:
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {state: ready}
- name: a reconciliation failed
  healthStatus: {status: Degraded, message: 'its state is error: bad option', serving: true}
  object:
    <<: *base
    status: {state: error, mysql: {size: 3, ready: 3}, conditions: [{type: Error, status: 'True', reason: ErrorReconcile, message: bad option}]}
- name: every member crashed
  healthStatus: {status: Progressing, message: 'its state is error: crashed', degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {state: error, mysql: {size: 3, ready: 3}, conditions: [{type: Error, status: 'True', reason: FullClusterCrashDetected, message: crashed}]}
