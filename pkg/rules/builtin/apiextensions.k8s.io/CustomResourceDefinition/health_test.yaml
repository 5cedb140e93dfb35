base: &base
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: x, generation: 1}
  spec: {names: {plural: widgets, kind: Widget}}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: null conditions
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: null}
- name: established
  healthStatus: {status: Healthy, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status:
      conditions:
      - {type: NamesAccepted, status: 'True'}
      - {type: Established, status: 'True', lastTransitionTime: '2026-03-01T11:00:00Z'}
- name: installing
  healthStatus: {status: Progressing, message: Established is False (Installing), degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: NamesAccepted, status: 'True'}, {type: Established, status: 'False', reason: Installing}]}
- name: names accepted a moment ago
  healthStatus: {status: Progressing, message: Established is False (NotAccepted), degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: NamesAccepted, status: 'True'}, {type: Established, status: 'False', reason: NotAccepted}]}
- name: refused from the start
  healthStatus: {status: Degraded, message: NamesAccepted is False (KindConflict), serving: false, final: true}
  object:
    <<: *base
    status:
      acceptedNames: {plural: widgets, kind: ''}
      conditions:
      - {type: NamesAccepted, status: 'False', reason: KindConflict}
      - {type: Established, status: 'False', reason: NotAccepted}
- name: served, but a new short name is refused
  healthStatus: {status: Degraded, message: '"w" is in use', serving: false}
  object:
    <<: *base
    spec: {names: {plural: widgets, kind: Widget, shortNames: [w]}}
    status:
      acceptedNames: {plural: widgets, kind: Widget}
      conditions:
      - {type: NamesAccepted, status: 'False', reason: ShortNamesConflict, message: '"w" is in use'}
      - {type: Established, status: 'True'}
- name: the conflict was reverted
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      acceptedNames: {plural: widgets, kind: Widget}
      conditions:
      - {type: NamesAccepted, status: 'False', reason: ShortNamesConflict, message: '"w" is in use'}
      - {type: Established, status: 'True'}
- name: a bad CA bundle
  healthStatus: {status: Degraded, message: Established is False (InvalidCABundle), serving: false, transient: true}
  object:
    <<: *base
    status: {conditions: [{type: NamesAccepted, status: 'True'}, {type: Established, status: 'False', reason: InvalidCABundle}]}
- name: a legacy schema
  healthStatus: {status: Degraded, message: type is missing, serving: true}
  object:
    <<: *base
    status:
      conditions:
      - {type: NamesAccepted, status: 'True'}
      - {type: Established, status: 'True'}
      - {type: NonStructuralSchema, status: 'True', reason: Violations, message: type is missing}
- name: terminating
  healthStatus: {status: Progressing, message: deleting instances, degradedAfter: ''}
  object:
    <<: *base
    status:
      conditions:
      - {type: NamesAccepted, status: 'True'}
      - {type: Established, status: 'True'}
      - {type: Terminating, status: 'True', message: deleting instances}
