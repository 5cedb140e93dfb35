# A team's own gate, which a namespace's admin may apply: the API rolls out only once the
# migration has succeeded.
apiVersion: healthgate.dev/v1alpha1
kind: HealthGate
metadata:
  name: migrate-first
spec:
  match:
    kinds: [{group: apps, kind: Deployment}]
    objectSelector:
      matchLabels: {app: api}
  requires:
    - {group: batch, kind: Job, name: migrate}
  actions:
    progressing: Deny
  message: Read the migration's log with "kubectl logs job/migrate".
