# Objects that leave much to the API server's defaults, and write values that it normalises.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
  annotations: {healthgate.dev/depends-on: infra/gateway/edge}
spec:
  minReadySeconds: 5
  selector: {matchLabels: {app: orders}}
  template:
    metadata:
      labels: {app: orders}
      annotations:
    spec:
      serviceAccountName: orders
      hostNetwork: false
      tolerations: []
      initContainers:
        - {name: migrate, image: migrate}
      containers:
        - name: app
          image: orders:1
          imagePullPolicy: ""
          args: [--verbose, --port=8080]
          ports: [{containerPort: 8080}, {containerPort: 53, protocol: UDP}]
          env:
            - {name: EMPTY, value: ""}
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
          resources:
            limits: {cpu: 1, memory: 1024Mi}
            requests: {cpu: 0.5}
          readinessProbe: {httpGet: {port: 8080}}
          livenessProbe: {grpc: {port: 9090}}
          lifecycle: {preStop: {httpGet: {port: 8080}}}
          volumeMounts: [{name: config, mountPath: /config, readOnly: false}]
      volumes:
        - {name: config, configMap: {name: orders}}
        - {name: scratch, emptyDir: {sizeLimit: 2048Mi}}
        - {name: host, hostPath: {path: /data}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
        - {name: labels, downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}}
        - name: cache
          ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  annotations: {healthgate.dev/depends-on: infra/gateway/edge}
spec:
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: "db:1"}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10240Mi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  annotations: {healthgate.dev/depends-on: infra/gateway/edge}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: agent, image: "agent:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  annotations: {healthgate.dev/depends-on: infra/gateway/edge}
spec:
  schedule: "0 * * * *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: report, image: "report:1"}]}}}}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: orders
  annotations: {healthgate.dev/depends-on: infra/gateway/edge}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}
  maxReplicas: 5
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: own
  annotations: {healthgate.dev/depends-on: infra/gateway/edge}
spec:
  gatewayClassName: example
  addresses: [{value: 192.0.2.1}]
  listeners:
    - {name: http, protocol: HTTP, port: 80}
    - {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: own}]}, allowedRoutes: {kinds: [{kind: HTTPRoute}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: orders
spec:
  parentRefs: [{namespace: infra, name: edge, sectionName: https}]
  hostnames: [orders.example.com]
  rules:
    - backendRefs: [{name: orders, port: 80}]
    - matches: [{headers: [{name: canary, value: "yes"}], queryParams: [{name: v, value: "2"}]}]
      timeouts: {request: 10s}
      backendRefs: [{name: orders, port: 80, weight: 9}, {name: canary, port: 80}]
    - matches: [{path: {value: /old}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]
