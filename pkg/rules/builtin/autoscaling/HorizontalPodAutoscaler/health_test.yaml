base: &base
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: at its maximum
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      conditions:
      - {type: AbleToScale, status: 'True'}
      - {type: ScalingActive, status: 'True'}
      - {type: ScalingLimited, status: 'True'}
- name: its target is at zero
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status: {conditions: [{type: AbleToScale, status: 'True'}, {type: ScalingActive, status: 'False', reason: ScalingDisabled}]}
- name: no target
  healthStatus: {status: Progressing, message: not found, waiting: false, explainedBy: [target], degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status: {conditions: [{type: AbleToScale, status: 'False', reason: FailedGetScale, message: not found}]}
- name: no metrics
  healthStatus: {status: Progressing, message: no metrics, waiting: true, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      conditions:
      - {type: AbleToScale, status: 'True'}
      - {type: ScalingActive, status: 'False', reason: FailedGetResourceMetric, message: no metrics}
