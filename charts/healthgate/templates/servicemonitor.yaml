{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "healthgate.fullname" . }}
  namespace: {{ .Values.serviceMonitor.namespace | default .Release.Namespace }}
  labels:
    {{- include "healthgate.labelsWith" (list . .Values.serviceMonitor.labels) | nindent 4 }}
spec:
  namespaceSelector:
    matchNames: [{{ .Release.Namespace | quote }}]
  selector:
    matchLabels:
      {{- omit (include "healthgate.selectorLabels" . | fromYaml) "app.kubernetes.io/component" | toYaml | nindent 6 }}
  endpoints:
    - port: metrics
      {{- include "healthgate.nonEmpty" (pick .Values.serviceMonitor "interval" "scrapeTimeout" "relabelings" "metricRelabelings") | indent 6 }}
{{- end }}
