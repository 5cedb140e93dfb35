apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: canary.flagger.app}
spec:
  target: {group: flagger.app, kind: Canary}
  ignoreChanges: [spec.suspend]
