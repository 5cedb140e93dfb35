base: &base
  apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: '', waiting: true}
  object: *base
- name: installed
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {state: AtLatestKnown, installedCSV: x.v1}
- name: installed, with its plan gone and a catalog down
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {installedCSV: x.v1, conditions: [{type: InstallPlanMissing, status: 'True'}, {type: CatalogSourcesUnhealthy, status: 'True'}]}
- name: an upgrade awaits approval
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {state: UpgradePending, installedCSV: x.v1, conditions: [{type: InstallPlanPending, status: 'True', reason: RequiresApproval}]}
- name: the install awaits approval
  healthStatus: {status: Suspended, message: its InstallPlan awaits approval}
  object:
    <<: *base
    status: {conditions: [{type: InstallPlanPending, status: 'True', reason: RequiresApproval}]}
- name: installing
  healthStatus: {status: Progressing, message: its operator is not installed yet, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: InstallPlanPending, status: 'True', reason: Installing}]}
- name: its catalog is starting
  healthStatus: {status: Progressing, message: catalog down, degradedAfter: 10m, waiting: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: CatalogSourcesUnhealthy, status: 'True', message: catalog down}]}
- name: never resolved
  healthStatus: {status: Progressing, message: no such package, degradedAfter: 10m, waiting: false, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: ResolutionFailed, status: 'True', message: no such package}]}
- name: no longer resolves
  healthStatus: {status: Degraded, message: no such package, serving: true}
  object:
    <<: *base
    status: {installedCSV: x.v1, conditions: [{type: ResolutionFailed, status: 'True', message: no such package}]}
- name: the install failed
  healthStatus: {status: Degraded, message: bad CRD, final: true, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: InstallPlanFailed, status: 'True', message: bad CRD}]}
