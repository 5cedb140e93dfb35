base: &base
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: idle
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      conditions:
      - {type: Ready, status: 'True'}
      - {type: Active, status: 'False'}
      - {type: Fallback, status: 'False'}
      - {type: Paused, status: Unknown}
- name: some triggers fail
  healthStatus: {status: Progressing, message: Ready is Unknown (PartialTriggerError), waiting: false, degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: Unknown, reason: PartialTriggerError}]}
- name: its check failed
  healthStatus: {status: Degraded, message: no target, serving: false, transient: true, explainedBy: [target]}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'False', reason: ScaledObjectCheckFailed, message: no target}]}
- name: on its fallback
  healthStatus: {status: Degraded, message: using the fallback, serving: true}
  object:
    <<: *base
    status:
      conditions:
      - {type: Ready, status: 'False', reason: TriggerError}
      - {type: Fallback, status: 'True', message: using the fallback}
- name: paused
  healthStatus: {status: Suspended, message: paused by annotation}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}, {type: Paused, status: 'True', message: paused by annotation}]}
- name: a poll failed
  healthStatus: {status: Progressing, degradedAfter: 10m, message: no broker, explainedBy: []}
  object:
    <<: *base
    status:
      health: {s0-kafka: {numberOfFailures: 1, status: Failing}}
      conditions: [{type: Ready, status: 'False', reason: TriggerError, message: no broker}]
- name: its polls keep failing
  healthStatus: {status: Degraded, message: no broker, explainedBy: []}
  object:
    <<: *base
    status:
      health: {s0-kafka: {numberOfFailures: 40, status: Failing}}
      conditions: [{type: Ready, status: 'False', reason: TriggerError, message: no broker}]
- name: an edit failed its check
  healthStatus: {status: Degraded, message: bad trigger, serving: true}
  object:
    <<: *base
    status: {hpaName: keda-hpa-x, conditions: [{type: Ready, status: 'False', reason: ScaledObjectCheckFailed, message: bad trigger}]}
