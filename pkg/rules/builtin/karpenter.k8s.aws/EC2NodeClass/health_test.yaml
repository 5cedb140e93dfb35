base: &base
  apiVersion: karpenter.k8s.aws/v1
  kind: EC2NodeClass
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: ready
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}]}
- name: resolving
  healthStatus: {status: Progressing, message: Ready is Unknown, degradedAfter: '', waiting: true}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'Unknown'}]}
- name: not ready
  healthStatus: {status: Progressing, message: no CIDR, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: NodeClassNotReady, message: no CIDR}]}
- name: the cause is named
  healthStatus: {status: Progressing, message: no subnet matches, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: UnhealthyDependents, message: SubnetsReady=False}, {type: SubnetsReady, status: 'False', reason: SubnetsNotFound, message: no subnet matches}, {type: ValidationSucceeded, status: 'False', reason: DependenciesNotReady}]}
