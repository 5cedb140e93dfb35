base: &base
  apiVersion: kibana.k8s.elastic.co/v1
  kind: Kibana
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: green
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {health: green, availableNodes: 1}
- name: red
  healthStatus: {status: Progressing, message: 'its health is red; available pods: 0', degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {health: red}
- name: red, with a pod left
  healthStatus: {status: Progressing, message: 'its health is red; available pods: 1', degradedAfter: 10m, waiting: true, serving: true}
  object:
    <<: *base
    status: {health: red, availableNodes: 1}
- name: its Elasticsearch is refused
  healthStatus: {status: Progressing, message: its associationStatus is Failed, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {health: red, associationStatus: Failed}
