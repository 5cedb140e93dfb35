# A team's own gate, which a namespace's admin may apply: the API rolls out only once the
# migration of that release has succeeded. The image api:1.4.0 needs the Job migrate-1.4.0.
# Keep the Job for as long as the release runs: one that is gone counts as one that never ran.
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
    - group: batch
      kind: Job
      nameExpression: >-
        "migrate-" + object.spec.template.spec.containers[0].image.substring(
        object.spec.template.spec.containers[0].image.lastIndexOf(":") + 1)
  actions:
    missing: Deny
    progressing: Deny
    suspended: Deny
  message: Read the migration's log with "kubectl logs job/migrate-TAG".
