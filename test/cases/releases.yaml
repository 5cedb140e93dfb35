# Model-written cases: what Argo CD's pruning leaves behind, and gates on Applications.
fixtures:
- &gate
  apiVersion: healthgate.dev/v1alpha1
  kind: ClusterHealthGate
  metadata: {name: needs-db, generation: 1}
  spec:
    match: {kinds: [{group: apps, kind: Deployment}, {group: argoproj.io, kind: Application}], objectSelector: {matchLabels: {app: api}}}
    requires: [{group: apps, kind: Deployment, name: db}]
- &db
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: db, namespace: shop, generation: 1, creationTimestamp: "ago:100h"}
  spec: {replicas: 2, template: {spec: {containers: [{name: db, image: "db:1"}]}}}
  status:
    {observedGeneration: 1, replicas: 2, updatedReplicas: 2, conditions: [
      {type: Available, status: "False", reason: MinimumReplicasUnavailable, lastTransitionTime: "ago:30m"},
      {type: Progressing, status: "True", reason: NewReplicaSetAvailable, lastTransitionTime: "ago:48h", lastUpdateTime: "ago:2h"}]}
- &api
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: shop, labels: {app: api}}
  spec: {template: {spec: {containers: [{name: app, image: "app:1"}], volumes: [{name: config, configMap: {name: config-a}}]}}}
- &moved
  <<: *api
  spec: {template: {spec: {containers: [{name: app, image: "app:2"}], volumes: [{name: config, configMap: {name: config-b}}]}}}
- &configA {apiVersion: v1, kind: ConfigMap, metadata: {name: config-a, namespace: shop}}
- &configB {apiVersion: v1, kind: ConfigMap, metadata: {name: config-b, namespace: shop}}
- &app
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: shop, namespace: shop, labels: {app: api}}
  spec: {project: default, syncPolicy: {automated: {}}}
- &deployed {<<: *app, status: {history: [{revision: a1}, {revisions: [a1, c1]}]}}
- &syncing {<<: *app, operation: {sync: {revision: b2}}}

cases:
- name: a workload whose ConfigMap was pruned may move to the new one
  expect: {decision: Warn, says: ["ConfigMap shop/config-a, which is gone"]}
  apply: *moved
  state: [*gate, *db, *api, *configB]
- name: while the old ConfigMap is there, the gate holds
  expect: {decision: Deny}
  apply: *moved
  state: [*gate, *db, *api, *configA, *configB]
- name: a change that keeps the absent ConfigMap repairs nothing
  expect: {decision: Deny}
  apply: {<<: *api, spec: {template: {spec: {containers: [{name: app, image: "app:2"}], volumes: [{name: config, configMap: {name: config-a}}]}}}}
  state: [*gate, *db, *api]
- name: an optional ConfigMap is not needed
  expect: {decision: Deny}
  apply: *moved
  state: [*gate, *db, *configB, {<<: *api, spec: {template: {spec: {containers: [{name: app, image: "app:1"}], volumes: [{name: config, configMap: {name: config-a, optional: true}}]}}}}]
- name: a person who drops a Secret is held
  expect: {decision: Deny}
  apply: *moved
  state: [*gate, *db, *configB, {<<: *api, spec: {template: {spec: {containers: [{name: app, image: "app:1"}], volumes: [{name: key, secret: {secretName: key-a}}]}}}}]
- name: a gate on an Application holds the start of a sync
  expect: {decision: Deny}
  apply: *syncing
  state: [*gate, *db, *deployed]
- name: a gate on an Application lets a sync end
  expect: {decision: Warn, says: [starts no sync]}
  apply: *app
  state:
  - *gate
  - *db
  - <<: *syncing
    metadata: {name: shop, namespace: shop, labels: {app: api}, annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"operation":{"sync":{"revision":"b2"}}}'}}
- name: a sync under way may move to a newer revision
  expect: {decision: Warn, says: [starts no sync]}
  apply: {<<: *app, operation: {sync: {revision: b3}}}
  state: [*gate, *db, *syncing]
- name: auto-sync may be switched off
  expect: {decision: Warn, says: [starts no sync]}
  apply: {<<: *app, spec: {project: default, syncPolicy: {automated: {enabled: false}}}}
  state: [*gate, *db, *app]
- name: an Application may be created
  expect: {decision: Warn, says: [starts no sync]}
  apply: *app
  state: [*gate, *db]
- name: a sync to a revision in the history passes
  expect: {decision: Warn, says: [deployed before]}
  apply: {<<: *app, operation: {sync: {revision: a1}}}
  state: [*gate, *db, *deployed]
- name: so does one of several sources
  expect: {decision: Warn, says: [deployed before]}
  apply: {<<: *app, operation: {sync: {revisions: [a1, c1]}}}
  state: [*gate, *db, *deployed]
- name: one new revision among several sources is held
  expect: {decision: Deny}
  apply: {<<: *app, operation: {sync: {revisions: [a1, c2]}}}
  state: [*gate, *db, *deployed]
- name: a prerequisite among the Application's own resources is a cycle
  expect: {decision: Warn, says: [in turn]}
  apply: *syncing
  state: [*gate, *db, {<<: *app, status: {resources: [{group: apps, kind: Deployment, namespace: shop, name: db}]}}]
- name: its namesake in another namespace is not
  expect: {decision: Deny}
  apply: *syncing
  state: [*gate, *db, {<<: *app, status: {resources: [{group: apps, kind: Deployment, namespace: test, name: db}]}}]
