base: &base
  apiVersion: v1
  kind: Service
  metadata: {name: x}

tests:
- name: a selector leaves it to the slices
  healthStatus: {status: Progressing, message: it has no endpoints, degradedAfter: '', provisional: true, waiting: true, explainedBy: [workload]}
  object:
    <<: *base
    spec: {selector: {app: x}}
- name: no selector
  healthStatus: {status: Healthy, message: 'it has no selector, so its endpoints were not checked', provisional: false}
  object:
    <<: *base
    spec: {selector: {}}
- name: an external name ignores its selector
  healthStatus: {status: Healthy, message: 'it has no selector, so its endpoints were not checked', provisional: false}
  object:
    <<: *base
    spec: {type: ExternalName, selector: {app: x}}
