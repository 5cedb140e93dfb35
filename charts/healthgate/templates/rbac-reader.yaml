# Gathers every ClusterRole with this label, so that users add the kinds of their own rules.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "healthgate.fullname" . }}-reader
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        healthgate.dev/aggregate-to-reader: "true"
---
# Also bound directly, so that it holds before the aggregation controller has run.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "healthgate.fullname" . }}-builtin
  labels:
    {{- include "healthgate.labelsWith" (list . (dict "healthgate.dev/aggregate-to-reader" "true")) | nindent 4 }}
rules:
  {{- range $group, $resources := .Files.Get "files/readable.yaml" | fromYaml }}
  - apiGroups: [{{ quote $group }}]
    resources: {{ toJson $resources }}
    verbs: [get, list, watch]
  {{- end }}
  {{- range .Values.rbac.extraReadable }}
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: [get, list, watch]
  {{- end }}
