# Model-written. A Rollout with workloadRef is judged on the template of the Deployment that it names.
objects:
  - &rollout {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: api, namespace: shop}, spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: one}}}
  - &moved {<<: *rollout, spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: two}}}
  - &one {apiVersion: apps/v1, kind: Deployment, metadata: {name: one, namespace: shop}, spec: {replicas: 0, template: &first {spec: {containers: [{name: app, image: 'app:1'}]}}}}
  - &two
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: two, namespace: shop}
    spec: {replicas: 0, template: {spec: {containers: [{name: app, image: 'app:2'}], volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}}
  - &lost {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop, creationTimestamp: 'ago:9h'}, status: {phase: Lost}}
  - &staging
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: staging, creationTimestamp: 'ago:9h'}
    spec: {replicas: 1, template: *first}
    status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True', lastTransitionTime: 'ago:8h'}]}
  - &gate {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: g}, spec: {match: &rollouts {kinds: [{group: argoproj.io, kind: Rollout}]}}}
  - &promotion {<<: *gate, spec: {match: *rollouts, requires: &soak [{group: apps, kind: Deployment, namespace: staging, name: api, sameImages: true}]}}
  - &both {<<: *gate, spec: {match: {kinds: [{group: argoproj.io, kind: Rollout}, {group: apps, kind: Deployment}]}, requires: *soak}}

cases:
- name: a new Rollout needs the template's volume
  expect: {decision: Deny, says: [PersistentVolumeClaim shop/data]}
  apply: *moved
  state: [*gate, *two, *lost]
- name: a new workloadRef needs the template's volume
  expect: {decision: Deny, says: [PersistentVolumeClaim shop/data]}
  apply: *moved
  state: [*gate, *rollout, *one, *two, *lost]
- name: the Deployment is yet to be applied
  expect: {decision: Allow}
  apply: *moved
  state: [*gate, *lost]
- name: the template has the images of staging
  expect: {decision: Allow}
  apply: *rollout
  state: [*promotion, *one, *staging]
- name: the template has other images
  expect: {decision: Deny, says: ['does not run app:2']}
  apply: *moved
  state: [*promotion, *rollout, *one, *two, *staging]
- name: scaling passes
  expect: {decision: Allow}
  apply: {<<: *rollout, spec: {replicas: 5, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: two}}}
  state: [*promotion, *moved, *two, *staging]
- name: a gate that matches the Deployment too holds an edit of the template
  expect: {decision: Deny, says: ['does not run app:3']}
  apply: {<<: *one, spec: {replicas: 0, template: {spec: {containers: [{name: app, image: 'app:3'}]}}}}
  state: [*both, *rollout, *one, *staging]
