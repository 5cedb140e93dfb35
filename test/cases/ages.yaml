# Model-written. How long a verdict has stood, where only the object can tell.
cases:
- name: "flux: a routine reconciliation of a Kustomization does not restart healthyFor"
  expect: {decision: [Allow, Warn]}
  apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: shop}, spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: 'app:1'}]}}}}
  state:
  - {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: g, generation: 1}, spec: {match: {kinds: [{group: apps, kind: Deployment}]}, requires: [{group: kustomize.toolkit.fluxcd.io, kind: Kustomization, name: staging, healthyFor: 30m}]}}
  - {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: staging, namespace: shop, generation: 1, creationTimestamp: 'ago:48h'}, spec: {interval: 10m}, status: {observedGeneration: 1, lastAppliedRevision: 'main@sha1:aa', history: [{digest: 'sha256:aa', firstReconciled: 'ago:5h', lastReconciled: 'ago:4m', lastReconciledStatus: ReconciliationSucceeded, totalReconciliations: 30}], conditions: [{type: Ready, status: 'True', lastTransitionTime: 'ago:4m', reason: ReconciliationSucceeded, observedGeneration: 1}]}}
- name: "statefulset: an annotation does not hide an outage of three hours"
  expect: {decision: Deny}
  apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: shop}, spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: 'app:1'}]}}}}
  state:
  - {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: g, generation: 1}, spec: {match: {kinds: [{group: apps, kind: Deployment}]}, requires: [{group: apps, kind: StatefulSet, name: db}]}}
  - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop, generation: 1, creationTimestamp: 'ago:48h', managedFields: [{manager: helm, operation: Update, time: 'ago:5h', fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}}, {manager: kube-controller-manager, operation: Update, time: 'ago:3h', fieldsType: FieldsV1, fieldsV1: {'f:status': {}}, subresource: status}, {manager: kubectl-annotate, operation: Update, time: 'ago:1m', fieldsType: FieldsV1, fieldsV1: {'f:metadata': {}}}]}, spec: {replicas: 1}, status: {observedGeneration: 1, replicas: 1, availableReplicas: 0, updatedReplicas: 1, currentRevision: a, updateRevision: a}}
- name: "statefulset: without managedFields nothing says that its pod has been down for long"
  expect: {decision: [Allow, Warn]}
  apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: shop}, spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: 'app:1'}]}}}}
  state:
  - {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: g, generation: 1}, spec: {match: {kinds: [{group: apps, kind: Deployment}]}, requires: [{group: apps, kind: StatefulSet, name: db}]}}
  - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop, generation: 1, creationTimestamp: 'ago:48h'}, spec: {replicas: 1}, status: {observedGeneration: 1, replicas: 1, availableReplicas: 0, updatedReplicas: 1, currentRevision: a, updateRevision: a}}
