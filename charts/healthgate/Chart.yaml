apiVersion: v2
name: healthgate
description: An admission webhook that warns about or denies changes whose prerequisites are unhealthy
type: application
version: 0.1.0
appVersion: dev
kubeVersion: ">=1.29.0-0"
keywords: [admission, webhook, health, gateway-api, rollout]
annotations:
  artifacthub.io/license: Apache-2.0
