# An object of each kind that has references, but for HTTPRoute. Custom resources are served at v1
# here, whatever their real version.
apiVersion: v1
kind: List
items:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: &metadata
      namespace: prod
      name: subject
      labels: {app.kubernetes.io/name: shop, app.kubernetes.io/part-of: retail, app.kubernetes.io/version: 1.42.0}
    spec: &workload
      selector: {matchLabels: {app: shop}}
      template:
        metadata: {labels: {app: shop}}
        spec: &pod
          containers:
            - name: main
              image: example.com/shop:1.42.0
              ports: [{name: http, containerPort: 8080}]
              env: [{name: MODE, value: production}, {name: KEY, valueFrom: {secretKeyRef: {name: main, key: tls.key}}}]
              resources: {requests: {cpu: 100m, memory: 128Mi}}
              readinessProbe: {httpGet: {path: /ready, port: http}}
              volumeMounts: [{name: data, mountPath: /data}]
          volumes: [{name: data, persistentVolumeClaim: {claimName: main}}]
  - {apiVersion: apps/v1, kind: StatefulSet, metadata: *metadata, spec: *workload}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: *metadata, spec: *workload}
  - {apiVersion: argoproj.io/v1, kind: Rollout, metadata: *metadata, spec: *workload}
  - apiVersion: batch/v1
    kind: CronJob
    metadata: *metadata
    spec: {schedule: "0 * * * *", jobTemplate: {spec: {template: {spec: {<<: *pod, restartPolicy: Never}}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: *metadata
    spec:
      maxReplicas: 9
      scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: main}
      metrics: [{type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: "10"}}}]
  - {apiVersion: keda.sh/v1, kind: ScaledObject, metadata: *metadata, spec: {scaleTargetRef: *target, triggers: [{type: cpu, metadata: {value: "60"}}]}}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: *metadata
    spec:
      tls: [{secretName: main, hosts: [shop.example.com]}]
      rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]
  - &route
    apiVersion: gateway.networking.k8s.io/v1
    kind: GRPCRoute
    metadata: *metadata
    spec: {parentRefs: [&edge {name: edge-1, namespace: infra}], rules: [{backendRefs: [{name: api, port: 8080}]}]}
  - {<<: *route, kind: TLSRoute, spec: &stream {parentRefs: [{name: streams}], rules: [{backendRefs: [{name: api, port: 8080}]}]}}
  - {<<: *route, kind: TCPRoute, spec: *stream}
  - {<<: *route, kind: UDPRoute, spec: *stream}
  - <<: *route
    kind: Gateway
    spec: {gatewayClassName: shared, listeners: &listeners [{name: https, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: main}]}}]}
  - {<<: *route, kind: ListenerSet, spec: {parentRef: *edge, listeners: *listeners}}
  - &pool
    apiVersion: cluster.x-k8s.io/v1
    kind: MachinePool
    metadata: *metadata
    spec: {clusterName: main, replicas: 3, template: {spec: {clusterName: main, version: v1.34.0, bootstrap: {dataSecretName: join}}}}
  - {<<: *pool, kind: MachineDeployment}
  - {apiVersion: core.spinkube.dev/v1, kind: SpinApp, metadata: *metadata, spec: {executor: main, image: example.com/hello, replicas: 2}}
  - &knative {apiVersion: serving.knative.dev/v1, kind: Route, metadata: *metadata, spec: {traffic: &traffic [{revisionName: main, percent: 100}]}}
  - {<<: *knative, kind: Service, spec: {traffic: *traffic, template: {spec: {containers: [{image: example.com/shop}]}}}}
  - {<<: *knative, kind: DomainMapping, spec: {ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: main}}}
  - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: *metadata, spec: {secretName: shop, dnsNames: [shop.example.com], issuerRef: {name: main}}}
  - apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: *metadata
    spec: {interval: 10m, path: ./shop, prune: true, sourceRef: {kind: GitRepository, name: main}}
  - apiVersion: helm.toolkit.fluxcd.io/v1
    kind: HelmRelease
    metadata: *metadata
    spec: {interval: 10m, chart: {spec: {chart: shop, sourceRef: {kind: HelmRepository, name: main}}}}
  - apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: *metadata
    spec: {secretStoreRef: {name: main}, data: [{secretKey: password, remoteRef: {key: shop}}]}
