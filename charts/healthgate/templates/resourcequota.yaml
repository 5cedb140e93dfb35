{{- if hasPrefix "system-" .Values.priorityClassName }}
# GKE admits pods of a system priority class outside kube-system only where a quota covers them.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: {{ include "healthgate.fullname" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
spec:
  hard:
    pods: "100"
  scopeSelector:
    matchExpressions:
      - {scopeName: PriorityClass, operator: In, values: [{{ .Values.priorityClassName | quote }}]}
{{- end }}
