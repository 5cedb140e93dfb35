{{- range $name, $gate := .Values.gates }}
{{- if $gate.enabled }}
---
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata:
  name: {{ $name }}
  labels:
    {{- include "healthgate.labels" $ | nindent 4 }}
spec:
  {{- $gate.spec | default dict | toYaml | nindent 2 }}
{{- end }}
{{- end }}
