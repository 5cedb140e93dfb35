# Healthy objects for the routes and for subjects.yaml to rely on. Writing the status of a custom
# resource here makes its second generation.
---
{apiVersion: v1, kind: Namespace, metadata: {name: infra}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: staging}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: prod, labels: {healthgate.dev/enforce: "true"}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: shared}
status: {conditions: [{type: Accepted, status: "True"}]}
---
{apiVersion: v1, kind: Service, metadata: {namespace: prod, name: api}, spec: {clusterIP: None, ports: [{name: http, port: 80}, {name: api, port: 8080}], selector: {app: api}}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: prod, name: api, labels: {kubernetes.io/service-name: api}}
addressType: IPv4
endpoints: [{addresses: [192.0.2.2], conditions: {ready: true}}]
---
{apiVersion: v1, kind: Service, metadata: {namespace: prod, name: web}, spec: {clusterIP: None, ports: [{name: http, port: 80}, {name: api, port: 8080}], selector: {app: web}}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: prod, name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
endpoints: [{addresses: [192.0.2.2], conditions: {ready: true}}]
---
{apiVersion: v1, kind: Service, metadata: {namespace: staging, name: api}, spec: {clusterIP: None, ports: [{name: http, port: 80}, {name: api, port: 8080}], selector: {app: api}}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: staging, name: api, labels: {kubernetes.io/service-name: api}}
addressType: IPv4
endpoints: [{addresses: [192.0.2.2], conditions: {ready: true}}]
---
{apiVersion: v1, kind: Service, metadata: {namespace: staging, name: web}, spec: {clusterIP: None, ports: [{name: http, port: 80}, {name: api, port: 8080}], selector: {app: web}}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: staging, name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
endpoints: [{addresses: [192.0.2.2], conditions: {ready: true}}]
---
apiVersion: cluster.x-k8s.io/v1
kind: Cluster
metadata: {namespace: prod, name: main}
status: {conditions: [{type: Available, status: "True"}]}
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: {namespace: prod, name: main}
status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {namespace: prod, name: main}
status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {namespace: prod, name: main}
status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {namespace: prod, name: main}
spec: {secretName: main}
status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {namespace: prod, name: main}
status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {namespace: prod, name: main}
status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {namespace: prod, name: main}
status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}
---
{apiVersion: core.spinkube.dev/v1, kind: SpinAppExecutor, metadata: {namespace: prod, name: main}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: prod, name: main}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
status: {phase: Bound}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: prod, name: main}
spec:
  selector: {matchLabels: {app: main}}
  template: {metadata: {labels: {app: main}}, spec: {containers: [{name: main, image: main}]}}
status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: prod, name: streams}
spec:
  gatewayClassName: shared
  listeners: [{name: tls, protocol: TLS, port: 443, tls: {mode: Passthrough}}, {name: tcp, protocol: TCP, port: 53}, {name: udp, protocol: UDP, port: 53}]
status: {conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "True"}]}
