{{- $flowControl := .Values.flowControl | default dict }}
{{- if dig "enabled" true $flowControl }}
{{- $fullname := include "healthgate.fullname" . }}
# A caller holds its seat in the API server while it waits for the webhook. In a level that any caller
# shares, the reads that confirm a denial would queue behind the requests that wait for them.
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata:
  name: {{ $fullname }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: {{ dig "shares" 20 $flowControl }}
    # Lent seats take seconds to come back, and a burst gives no notice.
    lendablePercent: 0
    limitResponse:
      type: Queue
      queuing: {queues: 1, handSize: 1, queueLengthLimit: 500}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: {{ $fullname }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
spec:
  priorityLevelConfiguration: {name: {{ $fullname }}}
  # Ahead of the built-in schemas for service accounts, those of kube-system included.
  matchingPrecedence: 700
  rules:
    - subjects:
        - kind: ServiceAccount
          serviceAccount: {name: {{ include "healthgate.serviceAccountName" . }}, namespace: {{ .Release.Namespace | quote }}}
      resourceRules:
        - {verbs: ["*"], apiGroups: ["*"], resources: ["*"], namespaces: ["*"], clusterScope: true}
      nonResourceRules:
        - {verbs: ["*"], nonResourceURLs: ["*"]}
{{- end }}
