apiVersion: v1
kind: ConfigMap
metadata: {name: migrated, annotations: {helm.sh/hook: pre-upgrade}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {app: "{{ .Values.app }}"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api, labels: {app: api}}
spec:
  # No node runs the pod, so Helm must not wait for it.
  strategy: {rollingUpdate: {maxUnavailable: 1}}
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec: {containers: [{name: main, image: "api:{{ .Values.app }}"}]}
