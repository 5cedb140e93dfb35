# Model-written cases: what the engine makes of waits, of repairs, and of the prerequisites that explain
# a state. An Oven's script returns its status as it stands, so no built-in rule is involved.
fixtures:
  rules:
  - &rule
    apiVersion: healthgate.dev/v1alpha1
    kind: HealthRule
    metadata: {name: ovens}
    spec:
      target: {group: example.com, kind: Oven}
      health: {lua: return obj.status}
      ignoreChanges: [spec.size]
      references:
      - {name: fuel, path: spec.fuel, defaults: {group: example.com, kind: Oven}, causeOnly: true}
      - {name: lamp, path: spec.lamp, defaults: {group: example.com, kind: Oven}, causeOnly: true}
  - &strict {apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: strict}, spec: {actions: {progressing: Deny}}}
  objects:
  - &bakery {apiVersion: apps/v1, kind: Deployment, metadata: {name: bakery, annotations: {healthgate.dev/depends-on: oven/main}}}
  - &old {name: main, namespace: default, generation: 1, creationTimestamp: "ago:48h"}
  - &new {<<: *old, creationTimestamp: "ago:5s"}
  - &oven {apiVersion: example.com/v1, kind: Oven, metadata: *old, spec: {fuel: gas, lamp: bulb}, status: &cold {status: Degraded, message: it is cold, since: "ago:1h", explainedBy: [fuel]}}
  - &waiting {status: Progressing, message: heating}
  - &newGas {<<: *oven, metadata: {<<: *new, name: gas}, spec: {}, status: *waiting}
  - &noGas {<<: *newGas, metadata: {<<: *old, name: gas}, status: {status: Degraded, message: the tank is empty}}
  - &reported {manager: controller, time: "ago:1h", subresource: status, fieldsV1: {"f:status": {}}}
  - &edited {manager: kubectl, time: "ago:1s", fieldsV1: {"f:spec": {"f:fuel": {}}}}
cases:
- name: a plain wait is silent at first
  expect: {decision: Allow}
  apply: *bakery
  state: [*rule, &heating {<<: *oven, metadata: *new, status: *waiting}]
- name: but a gate that denies on Progressing does so from the first second
  expect: {decision: Deny}
  apply: *bakery
  state: [*rule, *strict, *heating]
- name: it warns after two minutes
  expect: {decision: Warn}
  apply: *bakery
  state: [*rule, {<<: *heating, metadata: {<<: *old, creationTimestamp: "ago:130s"}}]
- name: and where its age is not known
  expect: {decision: Warn}
  apply: *bakery
  state: [*rule, {<<: *heating, metadata: {name: main, namespace: default}}]
- name: a change of the spec starts the quiet minutes again
  expect: {decision: Allow}
  apply: *bakery
  state: [*rule, {<<: *heating, metadata: {<<: *old, generation: 2, managedFields: [*edited]}}]
- name: a change that is ignored does not
  expect: {decision: Warn}
  apply: *bakery
  state: [*rule, {<<: *heating, metadata: &resized {<<: *old, generation: 2, managedFields: [*reported, {<<: *edited, fieldsV1: {"f:spec": {"f:size": {}}}}]}}]
- name: a reported error is no plain wait
  expect: {decision: Warn}
  apply: *bakery
  state: [*rule, {<<: *heating, status: {<<: *waiting, degradedAfter: 10m}}]
- name: unless a young prerequisite explains it
  expect: {decision: Allow}
  apply: *bakery
  state: [*rule, *oven, *newGas]
- name: which eases the failure for the whole grace
  expect: {decision: Warn, says: [Progressing, gas]}
  apply: *bakery
  state: [*rule, *oven, {<<: *newGas, metadata: {<<: *old, name: gas, creationTimestamp: "ago:5m"}}]
- name: and no longer
  expect: {decision: Deny}
  apply: *bakery
  state: [*rule, *oven, {<<: *newGas, metadata: {<<: *old, name: gas, creationTimestamp: "ago:11m"}}]
- name: one that has just become Healthy explains it too
  expect: {decision: Allow}
  apply: *bakery
  state: [*rule, *oven, {<<: *newGas, status: {status: Healthy}}]
- name: a young prerequisite that has failed eases nothing
  expect: {decision: Deny, says: [the tank is empty]}
  apply: *bakery
  state: [*rule, *oven, {<<: *noGas, metadata: {<<: *new, name: gas}}]
- name: one that has nothing to do with it neither eases nor is blamed
  expect: {decision: Deny, never: [bulb]}
  apply: *bakery
  state: [*rule, *oven, {<<: *newGas, metadata: {<<: *new, name: bulb}}]
- name: what is refused for good counts at once
  expect: {decision: Deny}
  apply: *bakery
  state: [*rule, {<<: *oven, status: {<<: *cold, final: true}}, *newGas]
- name: a transient failure of a young object is a plain wait
  expect: {decision: Allow}
  apply: *bakery
  state: [*rule, &passing {<<: *oven, metadata: *new, status: {<<: *cold, transient: true}}]
- name: unless what explains it has failed
  expect: {decision: Deny}
  apply: *bakery
  state: [*rule, *passing, *noGas]
- name: or the object is old
  expect: {decision: Deny}
  apply: *bakery
  state: [*rule, {<<: *passing, metadata: *old}]
- name: a wait ends after the grace with the failure of what it waits for
  expect: {decision: Deny, says: [the tank is empty]}
  apply: *bakery
  state: [*rule, {<<: *oven, status: {<<: *cold, status: Progressing}}, *noGas]
- name: but not before
  expect: {decision: Warn}
  apply: *bakery
  state: [*rule, {<<: *oven, status: {<<: *cold, status: Progressing, since: "ago:5m"}}, *noGas]
- name: a repair counts at once without an observedGeneration
  expect: {decision: Warn, says: [its spec has changed]}
  apply: *bakery
  state: [*rule, {<<: *oven, metadata: {<<: *old, generation: 2, managedFields: [*reported, *edited]}}]
- name: a new generation alone is no repair
  expect: {decision: Deny}
  apply: *bakery
  state: [*rule, {<<: *oven, metadata: *resized}]
- name: a repair that changed nothing stops counting after the grace
  expect: {decision: Deny}
  apply: *bakery
  state: [*rule, {<<: *oven, metadata: {<<: *old, generation: 2, managedFields: [*reported, {<<: *edited, time: "ago:11m"}]}}]
- name: a later verdict takes over when its time has come
  expect: {status: Degraded, says: [out of date]}
  object: {<<: *oven, status: {status: Healthy, later: [&expired {status: Degraded, message: out of date, since: "ago:1m"}]}}
  state: [*rule]
- name: and not before
  expect: {status: Healthy}
  object: {<<: *oven, status: {status: Healthy, later: [{<<: *expired, since: "in:1h"}, {<<: *expired, status: Progressing, degradedAfter: 10m}]}}
  state: [*rule]
- name: a quorum does not count what has expired
  expect: {decision: Deny, says: [0 of 1]}
  apply: *bakery
  state:
  - *rule
  - {<<: *strict, spec: {requires: [{group: example.com, kind: Oven, selector: {}, minHealthy: 1}]}}
  - {<<: *oven, status: {status: Healthy, later: [*expired]}}
- name: an old Service that has just lost its endpoints gets the grace
  expect: {status: Progressing}
  object: {apiVersion: v1, kind: Service, metadata: *old, spec: {selector: &app {app: main}}}
  state:
  - apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: {<<: *old, labels: {kubernetes.io/service-name: main}, annotations: {endpoints.kubernetes.io/last-change-trigger-time: "ago:1m"}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: *old
    spec: {template: {metadata: {labels: *app}}}
    status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
