base: &base
  apiVersion: pxc.percona.com/v1
  kind: PerconaXtraDBCluster
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: ready after an error
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {state: ready, conditions: [{type: error, status: 'True'}, {type: ready, status: 'True'}]}
- name: paused
  healthStatus: {status: Suspended, message: it is paused}
  object:
    <<: *base
    status: {state: paused}
- name: starting
  healthStatus: {status: Progressing, message: 'its state is initializing: ready database pods: 0', degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {state: initializing, pxc: {size: 3}, haproxy: {size: 2, ready: 2}, ready: 2}
- name: a pod is down
  healthStatus: {status: Progressing, message: 'its state is initializing: ready database pods: 2', degradedAfter: 10m, waiting: true, serving: true}
  object:
    <<: *base
    status: {state: initializing, pxc: {size: 3, ready: 2}, haproxy: {size: 2, ready: 2}, proxysql: {}}
- name: its proxy is down
  healthStatus: {status: Progressing, message: 'its state is initializing: no haproxy pod is ready', degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {state: initializing, pxc: {size: 3, ready: 3}, haproxy: {size: 2}}
- name: a reconciliation failed
  healthStatus: {status: Degraded, message: 'its state is error: bad option', serving: true}
  object:
    <<: *base
    status: {state: error, message: [bad option], pxc: {size: 3, ready: 3}}
