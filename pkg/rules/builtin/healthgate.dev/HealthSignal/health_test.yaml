tests:
- name: never polled
  healthStatus: {status: Unknown, message: it has not been polled}
  object:
    apiVersion: healthgate.dev/v1alpha1
    kind: HealthSignal
    metadata: {name: alerts}
- name: no series
  healthStatus: {status: Healthy}
  object:
    apiVersion: healthgate.dev/v1alpha1
    kind: HealthSignal
    metadata: {name: alerts}
    status: {validUntil: "2027-01-01T00:00:00Z", count: 0, conditions: [{type: Ready, status: "True"}]}
- name: series are named
  healthStatus: {status: Degraded, message: Down (2 series)}
  object:
    apiVersion: healthgate.dev/v1alpha1
    kind: HealthSignal
    metadata: {name: alerts}
    status: {validUntil: "2027-01-01T00:00:00Z", count: 2, series: [Down], conditions: [{type: Ready, status: "True"}]}
- name: a failed poll
  healthStatus: {status: Unknown, message: the poll was refused}
  object:
    apiVersion: healthgate.dev/v1alpha1
    kind: HealthSignal
    metadata: {name: alerts}
    status: {validUntil: "2027-01-01T00:00:00Z", count: 1, conditions: [{type: Ready, status: "False", message: the poll was refused}]}
