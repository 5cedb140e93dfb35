{{- /* One name for all four: "helm test --logs" asks for the log of a pod by each hook's name. */}}
{{- $name := printf "%s-test" (include "healthgate.fullname" .) }}
{{- $labels := include "healthgate.labels" . }}
{{- $grant := dict "helm.sh/hook" "test" "helm.sh/hook-weight" "-1" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded,hook-failed" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
  annotations: {{- toYaml $grant | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ .Values.test.namespace }}
  labels: {{- $labels | nindent 4 }}
  annotations: {{- toYaml $grant | nindent 4 }}
rules:
  - {apiGroups: [healthgate.dev], resources: [healthgates], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: {{ .Values.test.namespace }}
  labels: {{- $labels | nindent 4 }}
  annotations: {{- toYaml $grant | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  restartPolicy: Never
  serviceAccountName: {{ $name }}
  {{- include "healthgate.pod" . | nindent 2 }}
  containers:
    - name: probe
      {{- include "healthgate.container" . | nindent 6 }}
      args: [probe, --namespace={{ .Values.test.namespace }}]
