# README.md and values.schema.json are generated from this file by "make generate".
# Every setting needs a comment. A line that starts with "+schema" adds to the JSON schema of the key below it.

# Number of webhook pods. Each answers on its own; one of them also leads.
# +schema minimum: 0
replicaCount: 2

image:
  # Image repository.
  repository: localhost/healthgate
  # Image tag. Empty means the chart's appVersion.
  tag: ""
  # Image digest, such as `sha256:...`. It takes the place of the tag.
  digest: ""
  # Image pull policy.
  # +schema enum: [Always, IfNotPresent, Never]
  pullPolicy: IfNotPresent

# Secrets for pulling the image, each as `{name: ...}`.
imagePullSecrets: []

gates:
  warn:
    # Install the ClusterHealthGate `warn`, which warns everywhere.
    enabled: true
    # Its spec. Your values are merged over this one.
    spec:
      actions:
        degraded: Warn
  enforce:
    # Install the ClusterHealthGate `enforce`, which denies in labelled namespaces.
    enabled: true
    # Its spec. Your values are merged over this one.
    spec:
      match:
        namespaceSelector:
          matchLabels:
            healthgate.dev/enforce: "true"

exempt:
  # Users that no gate applies to, such as `system:serviceaccount:velero:velero`.
  # +schema items: {type: string, minLength: 1}
  users: []
  # Groups that no gate applies to.
  # +schema items: {type: string, minLength: 1}
  groups: []

# Turn every denial of every gate into a warning.
warnOnly: false

webhook:
  # What the API server does with a gated change when no pod answers.
  # +schema enum: [Ignore, Fail]
  failurePolicy: Ignore
  # How long the API server waits for an answer.
  # +schema minimum: 1
  # +schema maximum: 30
  timeoutSeconds: 3
  # Namespaces whose objects are sent. `kube-system` and the release's namespace never are.
  # +schema properties: {matchLabels: {type: object}, matchExpressions: {type: array}}
  # +schema additionalProperties: false
  namespaceSelector: {}
  # Labels of the objects that are sent. Requesters choose those labels, so they can opt out.
  objectSelector: {}
  # More CEL conditions, each as `{name, expression}`, that a request must meet to be sent.
  matchConditions: []
  # Annotations of the ValidatingWebhookConfiguration.
  annotations: {}

helmReleases:
  # Judge each Helm release as a whole. The webhook then sees Helm's release Secrets as they are created.
  # It is off while `webhook.objectSelector` or `webhook.matchConditions` is set.
  enabled: true

tls:
  # Who issues the serving certificate.
  # +schema enum: [self-managed, cert-manager, existing-secret]
  mode: self-managed
  # Lifetime of the certificate, where healthgate or cert-manager issues it.
  # +schema pattern: '^([0-9]+(s|m|h))+$'
  lifetime: 8760h
  # In mode `existing-secret`: a Secret in the release's namespace with `tls.crt`, `tls.key` and `ca.crt`.
  existingSecret: ""
  # In mode `cert-manager`: your issuer, as `{name, kind, group}`. Empty makes a CA for this release.
  issuerRef: {}
  # A ConfigMap whose `ca.crt` must have signed each caller's client certificate. Empty asks for none.
  clientCAConfigMap: ""

rbac:
  # More kinds that healthgate may get, list and watch, each as `{apiGroups, resources}`.
  # +schema items: {type: object, required: [apiGroups, resources], additionalProperties: false, properties: {apiGroups: {type: array}, resources: {type: array}}}
  extraReadable: []
  # Let the `view` role read gates and rules, and the `admin` role manage HealthGates.
  aggregateToDefaultRoles: true

serviceAccount:
  # Create the ServiceAccount.
  create: true
  # Its name. Empty means the release's full name.
  name: ""
  # Its annotations.
  annotations: {}

# Log level.
# +schema enum: [info, debug]
logLevel: info

# How long a stopping pod keeps serving while the API server learns that it is going.
# +schema minimum: 0
shutdownDelaySeconds: 5

ports:
  # Port of the webhook.
  # +schema minimum: 1
  # +schema maximum: 65535
  webhook: 9443
  # Port of `/metrics`.
  # +schema minimum: 1
  # +schema maximum: 65535
  metrics: 8080
  # Port of `/healthz` and `/readyz`.
  # +schema minimum: 1
  # +schema maximum: 65535
  probes: 8081

# Use the node's network, where the API server cannot reach pod addresses.
hostNetwork: false

# Resources of the container. healthgate sizes its heap from the memory limit.
resources:
  requests:
    cpu: 50m
    memory: 96Mi
  limits:
    memory: 512Mi

# Security context of the pod. It names no user, so that OpenShift can choose one.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault

# Security context of the container.
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

# Rollout strategy. Empty starts a new pod before it stops an old one, and the reverse with `hostNetwork`.
strategy: {}

podDisruptionBudget:
  # Create a PodDisruptionBudget.
  enabled: true
  # Pods that must stay up. Give at most one of the two bounds.
  # +schema type: [integer, string, "null"]
  minAvailable: null
  # Pods that may be down. With neither bound, it is 1.
  # +schema type: [integer, string, "null"]
  maxUnavailable: null
  # Whether a pod that is not ready may always be evicted.
  # +schema enum: [AlwaysAllow, IfHealthyBudget]
  unhealthyPodEvictionPolicy: AlwaysAllow

# Spreading of the pods. An entry without `labelSelector` gets that of healthgate's pods.
topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
  - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway}

# Priority class. A `system-*` one also gets the ResourceQuota that some clusters demand for it.
priorityClassName: ""

flowControl:
  # Give healthgate a priority level of its own in the API server, so that a burst of changes cannot
  # hold up the reads that deny them.
  enabled: true
  # That level's `nominalConcurrencyShares`. The built-in levels have 245 in all.
  shares: 20

# Node selector of the pods.
nodeSelector:
  kubernetes.io/os: linux

# Tolerations of the pods.
tolerations: []

# Affinity of the pods.
affinity: {}

networkPolicy:
  # Create a NetworkPolicy that admits only the webhook's and the metrics' port.
  enabled: false
  # Peers that may call the webhook. Empty admits all; the API server usually needs an `ipBlock`.
  webhookFrom: []
  # Peers that may read the metrics. Empty admits all.
  metricsFrom: []
  # Egress rules. Empty restricts nothing. healthgate calls only the API server.
  egress: []

serviceMonitor:
  # Create a ServiceMonitor for the Prometheus Operator.
  enabled: false
  # Its namespace. Empty means the release's.
  namespace: ""
  # Its labels, by which Prometheus selects it.
  labels: {}
  # Time between scrapes.
  interval: 30s
  # Time allowed for a scrape.
  scrapeTimeout: 10s
  # Relabelings of the targets.
  relabelings: []
  # Relabelings of the samples.
  metricRelabelings: []

prometheusRule:
  # Create a PrometheusRule with the alerts of `files/alerts.yaml`.
  enabled: false
  # Its namespace. Empty means the release's.
  namespace: ""
  # Its labels, by which Prometheus selects it.
  labels: {}

dashboard:
  # Create a ConfigMap with the Grafana dashboard of `files/dashboard.json`.
  enabled: false
  # Its namespace. Empty means the release's.
  namespace: ""
  # Its labels, by which Grafana's sidecar finds it.
  labels:
    grafana_dashboard: "1"

test:
  # Namespace in which `helm test` makes its dry run. It must be one whose objects are sent.
  namespace: default

# Replaces the chart's name in the names of objects.
nameOverride: ""

# Replaces the full name, which starts the name of every object but the gates.
fullnameOverride: ""

# Labels of every object.
commonLabels: {}

# Labels of the pods.
podLabels: {}

# Annotations of the pods.
podAnnotations: {}

# More arguments of the webhook.
extraArgs: []

# More environment variables of the webhook.
extraEnv: []

# More volumes of the pod.
extraVolumes: []

# More volume mounts of the container.
extraVolumeMounts: []

# Unused. Helm passes it to every subchart.
global: {}
