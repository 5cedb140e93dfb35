base: &base
  apiVersion: psmdb.percona.com/v1
  kind: PerconaServerMongoDB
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
    status: {state: error, message: bad option, replsets: {rs0: {size: 3, ready: 3}}}
- name: only the config servers run
  healthStatus: {status: Progressing, message: 'its state is error: ready database pods: 0', degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {state: error, replsets: {cfg: {size: 3, ready: 3}, rs0: {size: 3, ready: 0}}}
