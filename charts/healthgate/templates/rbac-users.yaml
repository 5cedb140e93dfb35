{{- $fullname := include "healthgate.fullname" . }}
{{- $aggregate := toString .Values.rbac.aggregateToDefaultRoles }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $fullname }}-view
  labels:
    {{- include "healthgate.labelsWith" (list . (dict "rbac.authorization.k8s.io/aggregate-to-view" $aggregate)) | nindent 4 }}
rules:
  - apiGroups: [healthgate.dev]
    resources: [clusterhealthgates, healthgates, healthrules]
    verbs: [get, list, watch]
---
# Apart from the role above, which is bound cluster-wide: a history is only for its own namespace's readers.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $fullname }}-history-view
  labels:
    {{- include "healthgate.labelsWith" (list . (dict "rbac.authorization.k8s.io/aggregate-to-view" $aggregate)) | nindent 4 }}
rules:
  - apiGroups: [healthgate.dev]
    resources: [healthhistories]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $fullname }}-admin
  labels:
    {{- include "healthgate.labelsWith" (list . (dict "rbac.authorization.k8s.io/aggregate-to-admin" $aggregate)) | nindent 4 }}
rules:
  - apiGroups: [healthgate.dev]
    resources: [healthgates]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
# Bound to nobody. Bind it to those who may break the glass.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $fullname }}-override
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
rules:
  - apiGroups: [healthgate.dev]
    resources: [clusterhealthgates, healthgates]
    verbs: [override]
