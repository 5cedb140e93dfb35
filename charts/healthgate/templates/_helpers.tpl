{{- define "healthgate.name" -}}
{{ .Values.nameOverride | default .Chart.Name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{/* Cut short enough to leave room for the suffixes that objects add. */}}
{{- define "healthgate.fullname" -}}
{{- $name := include "healthgate.name" . -}}
{{- $joined := ternary .Release.Name (printf "%s-%s" .Release.Name $name) (contains $name .Release.Name) -}}
{{ .Values.fullnameOverride | default $joined | trunc 50 | trimSuffix "-" }}
{{- end }}

{{- define "healthgate.labels" -}}
{{- $own := dict
  "app.kubernetes.io/name" (include "healthgate.name" .)
  "app.kubernetes.io/instance" .Release.Name
  "app.kubernetes.io/version" .Chart.AppVersion
  "app.kubernetes.io/managed-by" .Release.Service
  "helm.sh/chart" (printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" | trunc 63 | trimSuffix "-") -}}
{{ merge $own .Values.commonLabels | toYaml }}
{{- end }}

{{/* Takes the root and a map of more labels. */}}
{{- define "healthgate.labelsWith" -}}
{{ merge (deepCopy (last . | default dict)) (include "healthgate.labels" (first .) | fromYaml) | toYaml }}
{{- end }}

{{/* The component keeps the pod of "helm test" out of the Service and the disruption budget. */}}
{{- define "healthgate.selectorLabels" -}}
app.kubernetes.io/name: {{ include "healthgate.name" . | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/component: webhook
{{- end }}

{{- define "healthgate.serviceAccountName" -}}
{{ .Values.serviceAccount.name | default (include "healthgate.fullname" .) }}
{{- end }}

{{- define "healthgate.tlsSecretName" -}}
{{ .Values.tls.existingSecret | default (printf "%s-tls" (include "healthgate.fullname" .)) }}
{{- end }}

{{- define "healthgate.serviceHost" -}}
{{ include "healthgate.fullname" . }}.{{ .Release.Namespace }}.svc
{{- end }}

{{/* What the webhook's container and that of "helm test" have in common. */}}
{{- define "healthgate.container" -}}
{{- $image := .Values.image -}}
{{- if $image.digest -}}
image: {{ printf "%s@%s" $image.repository $image.digest | quote }}
{{- else -}}
image: {{ printf "%s:%s" $image.repository ($image.tag | default .Chart.AppVersion) | quote }}
{{- end }}
imagePullPolicy: {{ $image.pullPolicy }}
{{- include "healthgate.nonEmpty" (pick .Values "resources" "securityContext") }}
{{- end }}

{{/* What the webhook's pods and that of "helm test" have in common. */}}
{{- define "healthgate.pod" -}}
enableServiceLinks: false
{{- include "healthgate.nonEmpty" (pick .Values "imagePullSecrets" "nodeSelector" "tolerations") }}
{{- include "healthgate.nonEmpty" (dict "securityContext" .Values.podSecurityContext) }}
{{- end }}

{{/* Renders the entries of a map that are not empty, each on a new line. */}}
{{- define "healthgate.nonEmpty" -}}
{{- range $key, $value := . }}
{{- if $value }}
{{ dict $key $value | toYaml }}
{{- end }}
{{- end }}
{{- end }}
