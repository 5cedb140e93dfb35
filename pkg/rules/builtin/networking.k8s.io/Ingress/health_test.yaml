base: &base
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: it has no address yet, degradedAfter: ''}
  object: *base
- name: it has an address
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}
