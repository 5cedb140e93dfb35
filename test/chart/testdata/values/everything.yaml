replicaCount: 3
image: {repository: registry.example.com/healthgate, digest: "sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}
imagePullSecrets: [{name: registry}]
gates:
  enforce:
    spec: {degradedFor: 2m, message: See the runbook}
exempt: {users: ["system:serviceaccount:velero:velero"], groups: ["on call: ops"]}
warnOnly: true
webhook:
  failurePolicy: Fail
  timeoutSeconds: 5
  namespaceSelector:
    matchLabels: {env: prod}
    matchExpressions: [{key: control-plane, operator: DoesNotExist}]
  objectSelector: {matchLabels: {gated: "true"}}
  matchConditions: [{name: not-nodes, expression: "!('system:nodes' in request.userInfo.groups)"}]
  annotations: {admissions.enforcer/disabled: "true"}
rbac:
  extraReadable: [{apiGroups: [example.com], resources: [widgets]}]
serviceAccount: {annotations: {example.com/owner: platform}}
logLevel: debug
strategy: {type: Recreate}
podDisruptionBudget: {minAvailable: 50%}
topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {team: platform}}}
priorityClassName: system-cluster-critical
tolerations: [{key: CriticalAddonsOnly, operator: Exists}]
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [system]}]}]
networkPolicy:
  enabled: true
  webhookFrom: [{ipBlock: {cidr: 192.0.2.0/28}}]
  metricsFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
  egress: [{ports: [{port: 443}]}]
serviceMonitor: {enabled: true, labels: {release: prometheus}, relabelings: [{action: labeldrop, regex: container}]}
prometheusRule: {enabled: true, labels: {release: prometheus}}
dashboard: {enabled: true}
fullnameOverride: gate
commonLabels: {team: platform}
podLabels: {tier: admission}
podAnnotations: {example.com/owner: platform}
extraArgs: [--exempt-user=restore]
extraEnv: [{name: GOMAXPROCS, value: "2"}]
extraVolumes: [{name: scratch, emptyDir: {}}]
extraVolumeMounts: [{name: scratch, mountPath: /tmp}]
