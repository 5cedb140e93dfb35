{{- $fullname := include "healthgate.fullname" . }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $fullname }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
rules:
  - apiGroups: [healthgate.dev]
    resources: [clusterhealthgates, healthgates, healthrules, healthsignals]
    verbs: [get, list, watch]
  - apiGroups: [healthgate.dev]
    resources: [clusterhealthgates/status, healthgates/status, healthrules/status, healthsignals/status]
    verbs: [patch]
  - apiGroups: [healthgate.dev]
    resources: [healthhistories]
    verbs: [list, watch, create, patch, delete]
  - apiGroups: [openreports.io]
    resources: [reports]
    resourceNames: [healthgate]
    verbs: [list, create, patch, delete]
  # Helm never upgrades crds/, so the webhook applies its own.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [clusterhealthgates.healthgate.dev, healthgates.healthgate.dev, healthhistories.healthgate.dev, healthrules.healthgate.dev, healthsignals.healthgate.dev]
    verbs: [create, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [{{ $fullname }}]
    verbs: [get, list, watch, update]
  # A workload's history tells a rollback from a rollout.
  - apiGroups: [apps]
    resources: [replicasets, controllerrevisions]
    verbs: [list]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
{{- range list $fullname (printf "%s-reader" $fullname) (printf "%s-builtin" $fullname) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ . }}
  labels:
    {{- include "healthgate.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ . }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "healthgate.serviceAccountName" $ }}, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $fullname }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [{{ include "healthgate.tlsSecretName" . }}]
    verbs: [get, list, watch{{ if eq .Values.tls.mode "self-managed" }}, update{{ end }}]
  # The credentials of HealthSignals. RBAC cannot select by label, so healthgate checks that itself.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ $fullname }}]
    verbs: [get, update]
  # The passes of admitted Helm releases.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [list, create, patch, delete]
  # RBAC cannot limit a plain create to one name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $fullname }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $fullname }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "healthgate.serviceAccountName" . }}, namespace: {{ .Release.Namespace | quote }}}
