{{- $fullname := include "healthgate.fullname" . }}
{{- $selector := include "healthgate.selectorLabels" . | fromYaml }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $fullname }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels:
      {{- toYaml $selector | nindent 6 }}
  strategy:
    {{- if .Values.strategy }}
    {{- toYaml .Values.strategy | nindent 4 }}
    {{- else if .Values.hostNetwork }}
    {{- /* An extra pod would wait for ever where every node's ports are taken. */}}
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
    {{- else }}
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
    {{- end }}
  template:
    metadata:
      labels:
        {{- include "healthgate.labelsWith" (list . (merge dict $selector .Values.podLabels)) | nindent 8 }}
      {{- include "healthgate.nonEmpty" (dict "annotations" .Values.podAnnotations) | indent 6 }}
    spec:
      serviceAccountName: {{ include "healthgate.serviceAccountName" . }}
      automountServiceAccountToken: true
      {{- /* The delay, then the longest that an API server waits for an answer. */}}
      terminationGracePeriodSeconds: {{ add .Values.shutdownDelaySeconds 30 }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      {{- include "healthgate.pod" . | nindent 6 }}
      {{- include "healthgate.nonEmpty" (pick .Values "affinity" "priorityClassName") | indent 6 }}
      {{- with .Values.topologySpreadConstraints }}
      topologySpreadConstraints:
        {{- range . }}
        - {{ merge (dict "labelSelector" (.labelSelector | default (dict "matchLabels" $selector))) . | toYaml | indent 10 | trim }}
        {{- end }}
      {{- end }}
      containers:
        - name: healthgate
          {{- include "healthgate.container" . | nindent 10 }}
          args:
            - --namespace={{ .Release.Namespace }}
            - --webhook-configuration={{ $fullname }}
            - --lease={{ $fullname }}
            - --tls-mode={{ .Values.tls.mode }}
            - --tls-secret={{ include "healthgate.tlsSecretName" . }}
            {{- if eq .Values.tls.mode "self-managed" }}
            - --certificate-lifetime={{ .Values.tls.lifetime }}
            {{- end }}
            {{- if .Values.tls.clientCAConfigMap }}
            - --client-ca-file=/etc/healthgate/client-ca/ca.crt
            {{- end }}
            - --port={{ .Values.ports.webhook }}
            - --metrics-address=:{{ .Values.ports.metrics }}
            - --probe-address=:{{ .Values.ports.probes }}
            - --shutdown-delay={{ .Values.shutdownDelaySeconds }}s
            - --log-level={{ .Values.logLevel }}
            {{- range .Values.exempt.users }}
            - {{ printf "--exempt-user=%s" . | quote }}
            {{- end }}
            {{- range .Values.exempt.groups }}
            - {{ printf "--exempt-group=%s" . | quote }}
            {{- end }}
            {{- if .Values.warnOnly }}
            - --warn-only
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: MEMORY_LIMIT
              valueFrom:
                {{- /* The API server fills in a divisor of "0", which GitOps tools report as drift. */}}
                resourceFieldRef: {resource: limits.memory, divisor: "1"}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            {{- range $name, $port := .Values.ports }}
            - {name: {{ $name }}, containerPort: {{ $port }}, protocol: TCP}
            {{- end }}
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          {{- $mounts := .Values.extraVolumeMounts | default list }}
          {{- $volumes := .Values.extraVolumes | default list }}
          {{- with .Values.tls.clientCAConfigMap }}
          {{- $mounts = append $mounts (dict "name" "client-ca" "mountPath" "/etc/healthgate/client-ca" "readOnly" true) }}
          {{- $volumes = append $volumes (dict "name" "client-ca" "configMap" (dict "name" .)) }}
          {{- end }}
          {{- include "healthgate.nonEmpty" (dict "volumeMounts" $mounts) | indent 10 }}
      {{- include "healthgate.nonEmpty" (dict "volumes" $volumes) | indent 6 }}
