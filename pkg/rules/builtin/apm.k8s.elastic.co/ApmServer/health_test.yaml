base: &base
  apiVersion: apm.k8s.elastic.co/v1
  kind: ApmServer
  metadata: {name: x, generation: 1}

tests:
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
