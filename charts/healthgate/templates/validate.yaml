{{- $tls := .Values.tls }}
{{- if ne (eq $tls.mode "existing-secret") (not (empty $tls.existingSecret)) }}
{{- fail "tls.mode=existing-secret and tls.existingSecret go together" }}
{{- end }}
{{- if and $tls.issuerRef (ne $tls.mode "cert-manager") }}
{{- fail "tls.issuerRef needs tls.mode=cert-manager" }}
{{- end }}
{{- $budget := .Values.podDisruptionBudget }}
{{- if not (or (kindIs "invalid" $budget.minAvailable) (kindIs "invalid" $budget.maxUnavailable)) }}
{{- fail "give at most one of podDisruptionBudget.minAvailable and podDisruptionBudget.maxUnavailable" }}
{{- end }}
{{- if ne (values .Values.ports | toStrings | uniq | len) (len .Values.ports) }}
{{- fail "ports.webhook, ports.metrics and ports.probes must differ" }}
{{- end }}
{{- if not (or .Values.serviceAccount.create .Values.serviceAccount.name) }}
{{- fail "serviceAccount.create=false needs serviceAccount.name" }}
{{- end }}
