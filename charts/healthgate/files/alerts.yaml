groups:
  - name: healthgate
    rules:
      - alert: HealthgateDown
        expr: absent(healthgate_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No healthgate pod can be scraped.
          description: Gated changes pass unchecked, or are all refused if failurePolicy is Fail.

      - alert: HealthgateCallsFailing
        # The API server's own count: healthgate cannot see a call that never reaches it.
        expr: >-
          sum(rate(apiserver_admission_webhook_fail_open_count{name="gates.healthgate.dev"}[5m])) > 0
          or sum(rate(apiserver_admission_webhook_rejection_count{name="gates.healthgate.dev", error_type="calling_webhook_error"}[5m])) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: The API server's calls to healthgate fail.
          description: Run "kubectl healthgate doctor". Check firewalls, network policies and the certificate.

      - alert: HealthgateNoLeader
        expr: max(healthgate_leader) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No healthgate pod leads.
          description: Pods still answer, but new kinds are not sent to them and the certificate is not renewed.

      - alert: HealthgateCertificateExpiring
        expr: min(healthgate_certificate_expiry_timestamp_seconds > 0) - time() < 7 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: healthgate's certificate expires in {{ $value | humanizeDuration }}.
          description: It should have been renewed by now. Once it expires, every call fails.

      - alert: HealthgateNotReady
        expr: max by (kind) (healthgate_not_ready) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} of kind {{ $labels.kind }} not Ready."
          description: The Ready condition of each says why it is not fully in effect.

      - alert: HealthgateWatchOutOfStep
        expr: min by (group, kind) (healthgate_watch_in_step) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: healthgate cannot watch {{ $labels.kind }}.{{ $labels.group }}.
          description: It reads that kind on each request instead, or warns that it could not. Check its permissions.

      - alert: HealthgateScriptErrors
        expr: sum by (group, kind) (rate(healthgate_script_errors_total[15m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The health rule of {{ $labels.kind }}.{{ $labels.group }} fails.
          description: Objects on which it fails are Unknown. "kubectl healthgate health" shows the error.

      - alert: HealthgateChangesUnchecked
        expr: sum(rate(healthgate_unchecked_total[5m])) > 0 or sum(rate(healthgate_internal_errors_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: healthgate lets changes pass that it could not fully check.
          description: The warnings on those requests, and healthgate's log, say why.

      - alert: HealthgateSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(healthgate_admission_duration_seconds_bucket[5m]))) > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One answer in a hundred takes healthgate {{ $value | humanizeDuration }} or more.
          description: Slow answers wait for the API server, or for CPU.

      - alert: HealthgateObjectsHeldUp
        expr: max by (group, kind, namespace, name) (healthgate_held_up_objects{status="Degraded"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.name }} is Degraded and holds up {{ $value }} objects."
          description: '"kubectl healthgate status -A" lists them, with the cause.'

      - alert: HealthgateSignalUnknown
        expr: max by (name) (healthgate_signal_unknown) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: HealthSignal {{ $labels.name }} is Unknown, so by default it holds no change.
          description: '"kubectl get healthsignals" gives the cause.'

      - alert: HealthgateOverrideUsed
        expr: sum(increase(healthgate_overrides_total[10m])) > 0
        labels: {severity: info}
        annotations:
          summary: Someone overrode a denial.
          description: The object's Events and the audit log say who, and why.
