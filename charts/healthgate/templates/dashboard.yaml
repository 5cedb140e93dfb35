{{- if .Values.dashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "healthgate.fullname" . }}-dashboard
  namespace: {{ .Values.dashboard.namespace | default .Release.Namespace }}
  labels:
    {{- include "healthgate.labelsWith" (list . .Values.dashboard.labels) | nindent 4 }}
data:
  healthgate.json: |
    {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
