base: &base
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: available
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Available, status: 'True', reason: Passed}]}
- name: no endpoints
  healthStatus: {status: Progressing, message: no addresses, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Available, status: 'False', reason: MissingEndpoints, message: no addresses}]}
