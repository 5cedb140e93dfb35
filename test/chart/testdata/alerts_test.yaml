# Run by "promtool test rules". It checks which alerts fire, and leaves their wording free.
rule_files: [../../../charts/healthgate/files/alerts.yaml]
tests:
  - name: a healthy installation is quiet
    interval: 1m
    input_series:
      - {series: 'healthgate_leader{pod="a"}', values: 1x90}
      - {series: 'healthgate_leader{pod="b"}', values: 0x90}
      - {series: 'healthgate_certificate_expiry_timestamp_seconds{pod="a"}', values: 10000000x90}
      - {series: 'healthgate_certificate_expiry_timestamp_seconds{pod="starting"}', values: 0x90}
      - {series: 'healthgate_not_ready{kind="HealthRule"}', values: 0x90}
      - {series: 'healthgate_watch_in_step{group="apps", kind="Deployment"}', values: 0x2 1x87}
      - {series: 'healthgate_script_errors_total{group="apps", kind="Deployment"}', values: 3x90}
      - {series: healthgate_unchecked_total, values: 3x90}
      - {series: healthgate_overrides_total, values: 3x90}
      - {series: 'healthgate_admission_duration_seconds_bucket{le="0.01"}', values: 0+100x90}
      - {series: 'healthgate_admission_duration_seconds_bucket{le="+Inf"}', values: 0+100x90}
      - {series: 'apiserver_admission_webhook_fail_open_count{name="other.example.com"}', values: 0+1x90}
    promql_expr_test:
      - {expr: "count_over_time(ALERTS{alertstate='firing'}[90m])", eval_time: 90m, exp_samples: []}

  - name: an installation that is gone
    interval: 1m
    input_series:
      - {series: 'apiserver_admission_webhook_fail_open_count{name="gates.healthgate.dev"}', values: 0+1x90}
    promql_expr_test:
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="HealthgateDown"}', value: 1}
          - {labels: '{alertname="HealthgateCallsFailing"}', value: 1}

  - name: an installation with every other trouble
    interval: 1m
    input_series:
      - {series: healthgate_leader, values: 0x90}
      - {series: healthgate_certificate_expiry_timestamp_seconds, values: 86400x90}
      - {series: 'healthgate_not_ready{kind="HealthRule"}', values: 1x90}
      - {series: 'healthgate_held_up_objects{kind="Gateway", name="edge", status="Degraded"}', values: 4x90}
      - {series: 'healthgate_watch_in_step{group="apps", kind="Deployment"}', values: 0x90}
      - {series: 'healthgate_script_errors_total{group="apps", kind="Deployment"}', values: 0+1x90}
      - {series: healthgate_unchecked_total, values: 0x90}
      - {series: healthgate_internal_errors_total, values: 0+1x90}
      - {series: 'healthgate_signal_unknown{name="alerts"}', values: 1x90}
      - {series: healthgate_overrides_total, values: 0x85 1x4}
      - {series: 'healthgate_admission_duration_seconds_bucket{le="1"}', values: 0+50x90}
      - {series: 'healthgate_admission_duration_seconds_bucket{le="+Inf"}', values: 0+100x90}
    promql_expr_test:
      - expr: *firing
        eval_time: 90m
        exp_samples:
          - {labels: '{alertname="HealthgateNoLeader"}', value: 1}
          - {labels: '{alertname="HealthgateCertificateExpiring"}', value: 1}
          - {labels: '{alertname="HealthgateNotReady"}', value: 1}
          - {labels: '{alertname="HealthgateWatchOutOfStep"}', value: 1}
          - {labels: '{alertname="HealthgateScriptErrors"}', value: 1}
          - {labels: '{alertname="HealthgateChangesUnchecked"}', value: 1}
          - {labels: '{alertname="HealthgateSlow"}', value: 1}
          - {labels: '{alertname="HealthgateObjectsHeldUp"}', value: 1}
          - {labels: '{alertname="HealthgateSignalUnknown"}', value: 1}
          - {labels: '{alertname="HealthgateOverrideUsed"}', value: 1}
