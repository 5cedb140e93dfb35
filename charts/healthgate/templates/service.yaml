apiVersion: v1
kind: Service
metadata:
  name: {{ include "healthgate.fullname" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "healthgate.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "healthgate.selectorLabels" . | nindent 4 }}
  ports:
    - {name: https, port: 443, targetPort: webhook, protocol: TCP}
    - {name: metrics, port: 8080, targetPort: metrics, protocol: TCP}
