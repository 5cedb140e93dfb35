{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "healthgate.serviceAccountName" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
  {{- include "healthgate.nonEmpty" (pick .Values.serviceAccount "annotations") | indent 2 }}
{{- end }}
