{{- if eq .Values.tls.mode "self-managed" }}
# The leading pod writes the data, so that the chart renders the same every time.
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "healthgate.tlsSecretName" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
type: Opaque
{{- end }}
