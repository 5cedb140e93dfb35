{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "healthgate.fullname" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "healthgate.selectorLabels" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    - ports: [{port: {{ .Values.ports.webhook }}, protocol: TCP}]
      {{- include "healthgate.nonEmpty" (dict "from" $policy.webhookFrom) | indent 6 }}
    - ports: [{port: {{ .Values.ports.metrics }}, protocol: TCP}]
      {{- include "healthgate.nonEmpty" (dict "from" $policy.metricsFrom) | indent 6 }}
  {{- include "healthgate.nonEmpty" (pick $policy "egress") | indent 2 }}
{{- end }}
