{{- $fullname := include "healthgate.fullname" . }}
{{- $webhook := .Values.webhook }}
{{- $neverSent := dict "key" "kubernetes.io/metadata.name" "operator" "NotIn" "values" (list "kube-system" .Release.Namespace | uniq) }}
{{- $namespaces := $webhook.namespaceSelector | default dict }}
{{- $annotations := $webhook.annotations | default dict }}
{{- if eq .Values.tls.mode "cert-manager" }}
{{- $annotations = merge (dict "cert-manager.io/inject-ca-from" (printf "%s/%s" .Release.Namespace $fullname)) $annotations }}
{{- end }}

{{- /*
Updates of metadata alone pass even while the webhook is down and fails closed, so finalizers can be removed.
The content is compared because many built-in kinds, such as Service, never raise metadata.generation.
*/}}
{{- define "healthgate.matchConditions" -}}
- name: not-being-deleted
  expression: "!has(object.metadata.deletionTimestamp)"
- name: spec-changed
  expression: >-
    oldObject == null
    || object.exists(field, !(field in ['metadata', 'status']) && (!(field in oldObject) || object[field] != oldObject[field]))
    || oldObject.exists(field, !(field in ['metadata', 'status']) && !(field in object))
{{- end }}
# The chart leaves out rules, caBundle and the path: the leading pod writes them.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ $fullname }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
  {{- include "healthgate.nonEmpty" (dict "annotations" $annotations) | indent 2 }}
webhooks:
  - name: gates.healthgate.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: {{ $fullname | quote }}, namespace: {{ .Release.Namespace | quote }}, port: 443}
    failurePolicy: {{ $webhook.failurePolicy }}
    timeoutSeconds: {{ $webhook.timeoutSeconds }}
    sideEffects: NoneOnDryRun
    namespaceSelector:
      {{- include "healthgate.nonEmpty" (pick $namespaces "matchLabels") | indent 6 }}
      matchExpressions:
        {{- prepend ($namespaces.matchExpressions | default list) $neverSent | toYaml | nindent 8 }}
    {{- include "healthgate.nonEmpty" (pick $webhook "objectSelector") | indent 4 }}
    matchConditions:
      {{- include "healthgate.matchConditions" . | nindent 6 }}
      # Of healthgate's own kinds, only the probe of "doctor" and "helm test" comes here.
      - name: not-a-gate
        expression: "request.resource.group != 'healthgate.dev' || object.metadata.name.startsWith('healthgate-probe-')"
      {{- with $webhook.matchConditions }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
  # Refuses gates and rules that do not compile. It fails open, so that they can always be repaired.
  - name: config.healthgate.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: {{ $fullname | quote }}, namespace: {{ .Release.Namespace | quote }}, port: 443}
    failurePolicy: Ignore
    timeoutSeconds: {{ $webhook.timeoutSeconds }}
    sideEffects: None
    namespaceSelector:
      matchExpressions:
        {{- list $neverSent | toYaml | nindent 8 }}
    matchConditions:
      {{- include "healthgate.matchConditions" . | nindent 6 }}
  # Warns when something that is in use is deleted. It fails open, so that a delete always passes.
  - name: deletes.healthgate.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: {{ $fullname | quote }}, namespace: {{ .Release.Namespace | quote }}, port: 443}
    failurePolicy: Ignore
    timeoutSeconds: {{ min $webhook.timeoutSeconds 3 }}
    sideEffects: None
    namespaceSelector:
      {{- include "healthgate.nonEmpty" (pick $namespaces "matchLabels") | indent 6 }}
      matchExpressions:
        {{- prepend ($namespaces.matchExpressions | default list) $neverSent | toYaml | nindent 8 }}
    {{- include "healthgate.nonEmpty" (pick $webhook "objectSelector") | indent 4 }}
    matchConditions:
      - name: not-a-cleanup
        expression: >-
          !(request.userInfo.username in ['system:kube-controller-manager',
          'system:serviceaccount:kube-system:generic-garbage-collector',
          'system:serviceaccount:kube-system:namespace-controller'])
  {{- /* A whole release cannot tell which of its objects the last two settings would leave out. */}}
  {{- if and (dig "helmReleases" "enabled" true .Values.AsMap) (not $webhook.objectSelector) (not $webhook.matchConditions) }}
  # Judges a Helm release before its first write. It fails open: the objects are then judged one by one.
  - name: releases.healthgate.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: {{ $fullname | quote }}, namespace: {{ .Release.Namespace | quote }}, port: 443}
    failurePolicy: Ignore
    timeoutSeconds: {{ max $webhook.timeoutSeconds 10 }}
    sideEffects: NoneOnDryRun
    namespaceSelector:
      {{- include "healthgate.nonEmpty" (pick $namespaces "matchLabels") | indent 6 }}
      matchExpressions:
        {{- prepend ($namespaces.matchExpressions | default list) $neverSent | toYaml | nindent 8 }}
    objectSelector:
      matchExpressions:
        - {key: owner, operator: In, values: [helm]}
        - {key: status, operator: In, values: [pending-install, pending-upgrade, pending-rollback]}
    matchConditions:
      - name: a-release
        expression: "has(object.type) && object.type == 'helm.sh/release.v1'"
  {{- end }}
