# Model-written cases: the operators that others depend on, and the weighing of Argo CD's catalogue.
fixtures:
  metadata:
  - &old {name: db, namespace: shop, generation: 1, creationTimestamp: "ago:72h"}
  - &new {<<: *old, creationTimestamp: "ago:20s"}
  - &shared {name: db, generation: 1, creationTimestamp: "ago:72h"}
  conditions:
  - &ready {type: Ready, status: "True", lastTransitionTime: "ago:70h"}
  - &unready {type: Ready, status: "False", message: it broke, lastTransitionTime: "ago:1h"}
  - &justUnready {<<: *unready, lastTransitionTime: "ago:10s"}
  - &creating {type: Ready, status: "False", reason: Creating, lastTransitionTime: "ago:10s"}
  - &unsynced {type: Synced, status: "False", reason: ReconcileError, message: over quota, lastTransitionTime: "ago:10s"}
  client: &client {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 1}}

cases:
- name: an Application that never worked denies
  expect: {decision: Deny, says: [db]}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: application.argoproj.io/db}}}
  state:
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: *old
    status: {health: {status: Degraded, lastTransitionTime: "ago:30m"}}

- name: a managed resource that runs, out of sync, warns
  expect: {decision: Warn, says: [over quota]}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: databaseinstance.sql.gcp.m.upbound.io/db}}}
  state:
  - apiVersion: sql.gcp.m.upbound.io/v1beta1
    kind: DatabaseInstance
    metadata: *old
    status: {conditions: [*ready, *unsynced]}

- name: a managed resource that is being created is silent
  expect: {decision: Allow}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: databaseinstance.sql.gcp.m.upbound.io/db}}}
  state:
  - apiVersion: sql.gcp.m.upbound.io/v1beta1
    kind: DatabaseInstance
    metadata: *new
    status: {conditions: [*creating]}

- name: an error in its creation is not
  expect: {decision: Warn, says: [over quota]}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: databaseinstance.sql.gcp.m.upbound.io/db}}}
  state:
  - apiVersion: sql.gcp.m.upbound.io/v1beta1
    kind: DatabaseInstance
    metadata: *new
    status: {conditions: [*creating, *unsynced]}

- name: an error that is rewritten does not put off the denial
  expect: {decision: Deny, says: [over quota]}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: database.platform.example.com/db}}}
  state:
  - apiVersion: platform.example.com/v1
    kind: Database
    metadata: *old
    status: {conditions: [*unready, *unsynced]}

- name: a Zalando cluster whose creation failed denies
  expect: {decision: Deny, says: [CreateFailed]}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: postgresql.acid.zalan.do/db}}}
  state:
  - apiVersion: acid.zalan.do/v1
    kind: postgresql
    metadata: *old
    status: {PostgresClusterStatus: CreateFailed}

- name: a MongoDB that stays Pending warns
  expect: {decision: Warn, says: [Pending]}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: mongodbcommunity.mongodbcommunity.mongodb.com/db}}}
  state:
  - apiVersion: mongodbcommunity.mongodb.com/v1
    kind: MongoDBCommunity
    metadata: *old
    status: {phase: Pending}

- name: a broker that refused a change warns
  expect: {decision: Warn, says: [cannot shrink]}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: rabbitmqcluster.rabbitmq.com/db}}}
  state:
  - apiVersion: rabbitmq.com/v1beta1
    kind: RabbitmqCluster
    metadata: *old
    status: {conditions: [{<<: *ready, type: ClusterAvailable}, {<<: *unready, type: ReconcileSuccess, message: cannot shrink}]}

- name: a broker with no endpoint denies
  expect: {decision: Deny}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: rabbitmqcluster.rabbitmq.com/db}}}
  state:
  - apiVersion: rabbitmq.com/v1beta1
    kind: RabbitmqCluster
    metadata: *old
    status: {conditions: [{<<: *unready, type: ClusterAvailable}]}

- name: a new Kibana is red, and silent
  expect: {decision: Allow}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: kibana.kibana.k8s.elastic.co/db}}}
  state:
  - apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: *new
    status: {health: red}

- name: an APIService that stays unavailable
  expect: {status: Degraded, says: [it broke]}
  object:
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata: *shared
    status: {conditions: [{<<: *unready, type: Available}]}

- name: an EC2NodeClass that stays unready
  expect: {status: Degraded, says: [it broke]}
  object:
    apiVersion: karpenter.k8s.aws/v1
    kind: EC2NodeClass
    metadata: *shared
    status: {conditions: [*unready]}

- name: the catalogue's failure gets the grace, but is not silent
  expect: {decision: Warn}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: queue.rabbitmq.com/db}}}
  state:
  - apiVersion: rabbitmq.com/v1beta1
    kind: Queue
    metadata: *new
    status: {observedGeneration: 1, conditions: [{<<: *justUnready, reason: FailedCreateOrUpdate}]}

- name: the catalogue's failure denies when it lasts
  expect: {decision: Deny}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: queue.rabbitmq.com/db}}}
  state:
  - apiVersion: rabbitmq.com/v1beta1
    kind: Queue
    metadata: *old
    status: {observedGeneration: 1, conditions: [{<<: *unready, reason: FailedCreateOrUpdate}]}

- name: a new Prometheus with no pod yet is silent
  expect: {decision: Allow}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: prometheus.monitoring.coreos.com/db}}}
  state:
  - apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata: *new
    status: {availableReplicas: 0, conditions: [{<<: *justUnready, type: Available, reason: NoPodReady}]}

- name: the catalogue's failure with ready pods is impaired
  expect: {status: Degraded, serving: true}
  object:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: *old
    status: {phase: Degraded, readyReplicas: 2, conditions: [{<<: *unready, type: Progressing, reason: RolloutAborted}]}

- name: a failed AnalysisRun denies at once
  expect: {decision: Deny}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: analysisrun.argoproj.io/db}}}
  state:
  - apiVersion: argoproj.io/v1alpha1
    kind: AnalysisRun
    metadata: *new
    status: {phase: Failed}

- name: a failed Experiment denies at once, whatever still runs
  expect: {decision: Deny}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: experiment.argoproj.io/db}}}
  state:
  - apiVersion: argoproj.io/v1alpha1
    kind: Experiment
    metadata: *new
    status: {phase: Failed, conditions: [*ready]}

- name: the catalogue's wait is silent at first
  expect: {decision: Allow}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: scaledjob.keda.sh/db}}}
  state:
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    metadata: *new
    status: {conditions: []}

- name: unless a condition reports an error
  expect: {decision: Warn}
  apply: {<<: *client, metadata: {name: web, namespace: shop, annotations: {healthgate.dev/depends-on: scaledjob.keda.sh/db}}}
  state:
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    metadata: *new
    status: {conditions: [*unsynced]}

- name: a user's script is not weighed
  expect: {status: Degraded, serving: false}
  object:
    apiVersion: sql.gcp.m.upbound.io/v1beta1
    kind: DatabaseInstance
    metadata: *new
    status: {conditions: [*ready]}
  state:
  - apiVersion: healthgate.dev/v1alpha1
    kind: HealthRule
    metadata: {name: mine}
    spec: {target: {group: "*.upbound.io", kind: "*"}, health: {lua: 'return {status = "Degraded", message = "mine"}'}}
