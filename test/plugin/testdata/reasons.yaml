# Model-written: a Certificate whose Challenge fails, and a dead controller, APIService and admission webhook.
apiVersion: v1
kind: List
items:
- {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: acme, namespace: shop}, status: {conditions: [{type: Ready, status: "True"}]}}
- apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: web, namespace: shop, uid: a}
  spec: {secretName: web, issuerRef: {name: acme}}
  status: {conditions: [{type: Ready, status: "False", reason: DoesNotExist}, {type: Issuing, status: "True", reason: DoesNotExist}]}
- apiVersion: cert-manager.io/v1
  kind: CertificateRequest
  metadata: {name: web-1, namespace: shop, uid: b, ownerReferences: [{apiVersion: cert-manager.io/v1, kind: Certificate, name: web, uid: a, controller: true}]}
  status: {conditions: [{type: Ready, status: "False", reason: Pending, message: waiting on the order}]}
- apiVersion: acme.cert-manager.io/v1
  kind: Order
  metadata: {name: web-1-1, namespace: shop, uid: c, ownerReferences: [{apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: web-1, uid: b, controller: true}]}
  status: {state: pending}
- apiVersion: acme.cert-manager.io/v1
  kind: Challenge
  metadata: {name: web-1-1-1, namespace: shop, uid: d, ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Order, name: web-1-1, uid: c, controller: true}]}
  status: {state: pending, reason: "wrong status code '404', expected '200'"}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: keda, namespace: infra, labels: {app.kubernetes.io/name: keda-operator}}
  spec: {selector: {matchLabels: {app: keda}}, template: {metadata: {labels: {app: keda}}}}
  status: {conditions: [{type: Available, status: "False", lastTransitionTime: "2020-01-01T00:00:00Z"}]}
- apiVersion: v1
  kind: Pod
  metadata: {name: keda-1, namespace: infra, labels: {app: keda}}
  status: {containerStatuses: [{name: keda, restartCount: 4, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}]}
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1beta1.metrics.k8s.io}
  status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints, lastTransitionTime: "2020-01-01T00:00:00Z"}]}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: policy}
  webhooks: [{name: check.example.com, clientConfig: {service: {namespace: infra, name: policy}}}]
