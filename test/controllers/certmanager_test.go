package controllers

import (
	"context"
	"testing"
)

// The built-in rule would keep the test waiting for 10 minutes.
const issuersWithoutGrace = `apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: issuers-without-grace}
spec:
  target: {group: cert-manager.io, kind: Issuer}
  health:
    lua: |
      local ready = ((obj.status or {}).conditions or {})[1] or {}
      return {status = ready.status == "False" and "Degraded" or "Healthy", message = ready.message}
`

const ownCertificate = `apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: own, namespace: pki}
spec: {secretName: own, dnsNames: [own.test], issuerRef: {name: ca}}
`

func TestShimUnderDegradedIssuer(t *testing.T) {
	startCertManager(t)
	p := startTraefik(t)
	record := newRecorder(t, "cert-manager")
	enforce(t, "pki")
	apply(t, "{apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: ca, namespace: pki}, spec: {ca: {secretName: absent}}}")
	awaitField(t, "pki", "issuer/ca", readyStatus, "False")
	record.add("a new Issuer without its key pair warns", ownCertificate, "{decision: Warn, says: [absent]}")

	apply(t, "%s", issuersWithoutGrace)
	t.Cleanup(func() { must(t, cluster.Delete(context.WithoutCancel(t.Context()), issuersWithoutGrace)) })
	awaitDenial(t, ownCertificate, "Issuer pki/ca is Degraded")

	apply(t, `apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: pki, annotations: {cert-manager.io/issuer: ca}}
spec:
  gatewayClassName: traefik
  listeners: [{name: https, port: %s, protocol: HTTPS, hostname: pki.test, tls: {certificateRefs: [{name: tls}]}}]
`, p.https)
	awaitField(t, "pki", "certificate/tls", readyStatus, "False")
	awaitField(t, "pki", "gateway/edge", listenerStatus("https", "ResolvedRefs"), "False")
	record.add("a listener whose Certificate is being issued does not deny", route("pki", "https", "first.test"), "{decision: [Allow, Warn]}")
}
