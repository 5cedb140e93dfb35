# No rollouts from Friday at 17:00 until Monday at 08:00, Berlin time, in namespaces labelled
# env=prod. Rollbacks, restarts and scaling still pass.
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata:
  name: weekend
spec:
  match:
    kinds: [{group: apps, kind: Deployment}, {group: apps, kind: StatefulSet}]
    namespaceSelector: {matchLabels: {env: prod}}
  freezes:
  - {schedule: "0 17 * * FRI", duration: 63h, timeZone: Europe/Berlin, reason: weekend}
