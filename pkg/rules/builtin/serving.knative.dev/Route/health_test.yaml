base: &base
  apiVersion: serving.knative.dev/v1
  kind: Route
  metadata: {name: x, generation: 1}

tests:
- name: no status
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: ready
  healthStatus: {status: Healthy, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'True', lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: AllTrafficAssigned, status: 'True'}
      - {type: IngressReady, status: 'True'}
      - {type: CertificateProvisioned, status: 'True'}
- name: TLS is off
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'True'}
      - {type: CertificateProvisioned, status: 'True', reason: TLSNotEnabled, message: TLS is off}
- name: downgraded to HTTP
  healthStatus: {status: Healthy}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'True'}
      - {type: CertificateProvisioned, status: 'True', reason: HTTPDowngrade, message: using HTTP}
- name: no generation was observed
  healthStatus: {status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Ready, status: 'True'}]}
- name: just initialized
  healthStatus: {status: Progressing, message: Ready is Unknown, degradedAfter: ''}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: Unknown}
      - {type: AllTrafficAssigned, status: Unknown}
      - {type: IngressReady, status: Unknown}
      - {type: CertificateProvisioned, status: Unknown}
- name: a revision is starting
  healthStatus: {status: Progressing, message: v2 is starting, degradedAfter: ''}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: Unknown, reason: RevisionMissing, message: v2 is starting}
      - {type: AllTrafficAssigned, status: Unknown, reason: RevisionMissing, message: v2 is starting}
- name: an unknown traffic error
  healthStatus: {status: Progressing, message: lookup failed, degradedAfter: ''}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: Unknown, reason: Unknown, message: lookup failed}
      - {type: AllTrafficAssigned, status: Unknown, reason: Unknown, message: lookup failed}
- name: a revision failed
  healthStatus: {status: Degraded, message: v2 failed, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'False', reason: RevisionMissing, message: v2 failed}
      - {type: AllTrafficAssigned, status: 'False', reason: RevisionMissing, message: v2 failed}
- name: a configuration is missing
  healthStatus: {status: Degraded, message: no such configuration, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'False', reason: ConfigurationMissing, message: no such configuration}
      - {type: AllTrafficAssigned, status: 'False', reason: ConfigurationMissing, message: no such configuration}
- name: a gradual rollout
  healthStatus: {status: Progressing, message: rolling out, degradedAfter: ''}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: Unknown, reason: RolloutInProgress, message: rolling out}
      - {type: IngressReady, status: Unknown, reason: RolloutInProgress, message: rolling out}
- name: its ingress has no status
  healthStatus: {status: Progressing, message: no ingress yet, degradedAfter: ''}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: Unknown, reason: IngressNotConfigured, message: no ingress yet}
      - {type: IngressReady, status: Unknown, reason: IngressNotConfigured, message: no ingress yet}
- name: its placeholder Service is taken
  healthStatus: {status: Degraded, message: owned by another, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'False', reason: NotOwned, message: owned by another}
      - {type: IngressReady, status: 'False', reason: NotOwned, message: owned by another}
- name: its certificate is on its way
  healthStatus: {status: Progressing, message: no certificate yet, degradedAfter: ''}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: Unknown, reason: CertificateNotReady, message: no certificate yet}
      - {type: CertificateProvisioned, status: Unknown, reason: CertificateNotReady, message: no certificate yet}
- name: its certificate failed
  healthStatus: {status: Degraded, message: issuance failed, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'False', reason: CertificateProvisionFailed, message: issuance failed}
      - {type: CertificateProvisioned, status: 'False', reason: CertificateProvisionFailed, message: issuance failed}
- name: its certificate is another's
  healthStatus: {status: Degraded, message: owned by another, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'False', reason: CertificateNotOwned, message: owned by another}
      - {type: CertificateProvisioned, status: 'False', reason: CertificateNotOwned, message: owned by another}
- name: a silent Ready borrows its cause
  healthStatus: {status: Degraded, message: v2 failed, serving: false}
  object:
    <<: *base
    status:
      observedGeneration: 1
      conditions:
      - {type: Ready, status: 'False'}
      - {type: AllTrafficAssigned, status: 'False', message: v2 failed}
      - {type: Active, status: 'False', message: idle, severity: Info}
- name: the last good split still serves
  healthStatus: {status: Degraded, message: v2 failed, serving: true}
  object:
    <<: *base
    status:
      observedGeneration: 1
      traffic: [{revisionName: v1, percent: 100}]
      conditions:
      - {type: Ready, status: 'False', reason: RevisionMissing, message: v2 failed}
      - {type: IngressReady, status: 'True'}
