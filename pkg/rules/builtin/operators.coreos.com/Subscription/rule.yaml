apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: subscription.operators.coreos.com}
spec:
  target: {group: operators.coreos.com, kind: Subscription}
