base: &base
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: x, generation: 1}
  spec:
    listeners: [{name: http, port: 80}, {name: https, port: 443, hostname: a.example.com, tls: {certificateRefs: [{name: a}]}}]

tests:
- name: no status
  healthStatus:
    status: Progressing
    message: its controller has not reported on it yet
    degradedAfter: ''
    parts:
    - {name: http, status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
    - {name: https, status: Progressing, message: its controller has not reported on it yet, degradedAfter: ''}
  object: *base
- name: programmed
  healthStatus:
    status: Healthy
    parts:
    - {name: http, status: Healthy, type: listener, port: 80}
    - {name: https, status: Healthy, port: 443, hostname: a.example.com}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: programmed, with nothing said of listeners
  healthStatus: {status: Healthy, parts: [{name: http, status: Healthy}, {name: https, status: Healthy}]}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]}
- name: the defaults of the CRD
  healthStatus:
    status: Progressing
    message: Accepted is Unknown (Pending)
    degradedAfter: ''
    parts:
    - {name: http, status: Progressing, message: Accepted is Unknown (Pending), degradedAfter: ''}
    - {name: https, status: Progressing, message: Accepted is Unknown (Pending), degradedAfter: ''}
  object:
    <<: *base
    status:
      conditions: [{type: Accepted, status: Unknown, reason: Pending}, {type: Programmed, status: Unknown, reason: Pending}]
- name: accepted only
  healthStatus:
    status: Progressing
    message: accepted, but not yet programmed
    degradedAfter: ''
    parts:
    - {name: http, status: Progressing, message: 'accepted, but not yet programmed', degradedAfter: ''}
    - {name: https, status: Progressing, message: 'accepted, but not yet programmed', degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: 'True'}]}
- name: not reconciled is a wait
  healthStatus:
    status: Progressing
    message: Accepted is False (NotReconciled)
    degradedAfter: ''
    parts:
    - {name: http, status: Progressing, message: Accepted is False (NotReconciled), degradedAfter: ''}
    - {name: https, status: Progressing, message: Accepted is False (NotReconciled), degradedAfter: ''}
  object:
    <<: *base
    status: {conditions: [{type: Accepted, status: 'False', reason: NotReconciled}]}
- name: a refusal is that of every listener
  healthStatus:
    status: Degraded
    message: bad parameters
    serving: false
    since: '2026-03-01T10:00:00Z'
    parts:
    - {name: http, status: Degraded, message: bad parameters, serving: false, since: '2026-03-01T10:00:00Z'}
    - {name: https, status: Degraded, message: bad parameters, serving: false, since: '2026-03-01T10:00:00Z'}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions:
      - {type: Accepted, status: 'False', reason: InvalidParameters, message: bad parameters, lastTransitionTime: '2026-03-01T10:00:00Z'}
      - {type: Programmed, status: 'False', reason: Invalid}
- name: programming is pending
  healthStatus:
    status: Progressing
    message: Programmed is False (Pending)
    degradedAfter: ''
    parts:
    - {name: http, status: Progressing, message: Programmed is False (Pending), degradedAfter: ''}
    - {name: https, status: Progressing, message: Programmed is False (Pending), degradedAfter: ''}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'False', reason: Pending}]
- name: an unusable address is given time
  healthStatus: {status: Progressing, message: taken, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions:
      - {type: Accepted, status: 'True'}
      - {type: Programmed, status: 'False', reason: AddressNotUsable, message: taken}
- name: without an address it may be serving
  healthStatus:
    status: Progressing
    message: pool is empty
    degradedAfter: 10m
    serving: true
    parts:
    - {name: http, status: Progressing, message: pool is empty, degradedAfter: 10m, serving: true}
    - {name: https, status: Progressing, message: pool is empty, degradedAfter: 10m, serving: true}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions:
      - {type: Accepted, status: 'True'}
      - {type: Programmed, status: 'False', reason: AddressNotAssigned, message: pool is empty}
- name: without resources nothing serves
  healthStatus:
    status: Progressing
    message: no pods
    degradedAfter: 10m
    serving: false
    parts:
    - {name: http, status: Progressing, message: no pods, degradedAfter: 10m, serving: false}
    - {name: https, status: Progressing, message: no pods, degradedAfter: 10m, serving: false}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'False', reason: NoResources, message: no pods}]
- name: a controller's own reason is given time
  healthStatus:
    status: Progressing
    message: retrying
    degradedAfter: 10m
    serving: true
    parts:
    - {name: http, status: Progressing, message: retrying, degradedAfter: 10m, serving: true}
    - {name: https, status: Progressing, message: retrying, degradedAfter: 10m, serving: true}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'False', reason: CloudError, message: retrying}]
- name: one broken listener impairs it
  healthStatus:
    status: Degraded
    message: 'listener "https": no secret'
    serving: true
    since: '2026-03-01T11:00:00Z'
    parts: [{name: http, status: Healthy}, {name: https, status: Degraded, message: no secret, serving: false}]
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: Programmed, status: 'False', reason: Invalid}
        - {type: ResolvedRefs, status: 'False', reason: InvalidCertificateRef, message: no secret, lastTransitionTime: '2026-03-01T11:00:00Z'}
      conditions:
      - {type: Accepted, status: 'True', reason: ListenersNotValid}
      - {type: Programmed, status: 'True'}
      - {type: ResolvedRefs, status: 'False', reason: ListenersNotResolved}
- name: every listener broken, since the last one broke
  healthStatus: {status: Degraded, message: 'listener "http": port is taken', serving: false, since: '2026-03-01T11:00:00Z'}
  object:
    <<: *base
    status:
      listeners:
      - name: http
        conditions:
        - {type: Accepted, status: 'False', reason: PortUnavailable, message: port is taken, lastTransitionTime: '2026-03-01T10:00:00Z'}
      - name: https
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: Programmed, status: 'False', reason: Invalid}
        - {type: ResolvedRefs, status: 'False', reason: InvalidCertificateRef, message: no secret, lastTransitionTime: '2026-03-01T11:00:00Z'}
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: a conflicted listener that is programmed serves
  healthStatus:
    status: Degraded
    message: 'listener "https": same hostname'
    serving: true
    parts: [{name: http, status: Healthy}, {name: https, status: Degraded, message: same hostname, serving: true}]
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: Programmed, status: 'True'}
        - {type: Conflicted, status: 'True', reason: HostnameConflict, message: same hostname}
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: overlapping TLS is only advice
  healthStatus: {status: Healthy, parts: [{name: http, status: Healthy}, {name: https, status: Healthy}]}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: Programmed, status: 'True'}
        - {type: OverlappingTLSConfig, status: 'True'}
        - {type: Conflicted, status: 'False'}
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: a programmed listener with one unknown route kind serves
  healthStatus:
    status: Degraded
    message: 'listener "https": no such kind'
    serving: true
    parts: [{name: http, status: Healthy}, {name: https, status: Degraded, message: no such kind, serving: true}]
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: Programmed, status: 'True'}
        - {type: ResolvedRefs, status: 'False', reason: InvalidRouteKinds, message: no such kind}
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: a pending listener
  healthStatus:
    status: Progressing
    message: 'listener "https": soon'
    degradedAfter: ''
    parts: [{name: http, status: Healthy}, {name: https, status: Progressing, message: soon, degradedAfter: ''}]
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - {name: https, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'False', reason: Pending, message: soon}]}
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: a listener with no entry yet
  healthStatus:
    status: Progressing
    message: 'listener "https": its controller has not yet reported on generation 1'
    degradedAfter: ''
    parts:
    - {name: http, status: Healthy}
    - {name: https, status: Progressing, message: its controller has not yet reported on generation 1, degradedAfter: ''}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: a listener whose failure is about an older spec
  healthStatus:
    status: Progressing
    message: 'listener "https": its controller has not yet reported on generation 2'
    degradedAfter: ''
    parts:
    - {name: http, status: Healthy}
    - {name: https, status: Progressing, message: its controller has not yet reported on generation 2, degradedAfter: ''}
  object:
    <<: *base
    metadata: {name: x, generation: 2}
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - {name: https, conditions: [{type: Accepted, status: 'False', reason: UnsupportedProtocol, observedGeneration: 1}]}
      conditions: [{type: Accepted, status: 'True', observedGeneration: 2}, {type: Programmed, status: 'True'}]
- name: the entry of a removed listener is ignored
  healthStatus: {status: Healthy, parts: [{name: http, status: Healthy}]}
  object:
    <<: *base
    spec: {listeners: [{name: http, port: 80}]}
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions:
        - {type: Accepted, status: 'True'}
        - {type: Programmed, status: 'False', reason: Invalid}
        - {type: ResolvedRefs, status: 'False', reason: InvalidCertificateRef, message: no secret, lastTransitionTime: '2026-03-01T11:00:00Z'}
      conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]
- name: a missing client certificate impairs every listener
  healthStatus:
    status: Degraded
    message: no client secret
    serving: true
    parts:
    - {name: http, status: Degraded, message: no client secret, serving: true}
    - {name: https, status: Degraded, message: no client secret, serving: true}
  object:
    <<: *base
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]}
      - name: https
        conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}, {type: ResolvedRefs, status: 'True'}]
      conditions:
      - {type: Accepted, status: 'True'}
      - {type: Programmed, status: 'True'}
      - {type: ResolvedRefs, status: 'False', reason: InvalidClientCertificateRef, message: no client secret}
- name: listeners that are not valid condemn only themselves
  healthStatus:
    status: Degraded
    message: 'listener "https": no secret'
    serving: true
    parts: [{name: http, status: Healthy}, {name: https, status: Degraded, message: no secret, serving: false, transient: true}]
  object:
    <<: *base
    metadata: {name: x, generation: 1, annotations: {cert-manager.io/cluster-issuer: ca}}
    status:
      listeners:
      - {name: http, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]}
      - {name: https, conditions: [{type: ResolvedRefs, status: 'False', reason: InvalidCertificateRef, message: no secret}]}
      conditions: [{type: Accepted, status: 'False', reason: ListenersNotValid}]
