package controllers

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// Traefik runs as a process here, so the Deployment that stands for it has a written status.
func TestTraefikScaledToZero(t *testing.T) {
	const deployment = `apiVersion: apps/v1
kind: Deployment
metadata: {name: traefik, namespace: stopped, labels: {app.kubernetes.io/name: traefik}}
spec:
  replicas: %[1]d
  selector: {matchLabels: {app: traefik}}
  template: {metadata: {labels: {app: traefik}}, spec: {containers: [{name: traefik, image: traefik}]}}
status: {observedGeneration: %[2]d, replicas: %[1]d, updatedReplicas: %[1]d, readyReplicas: %[1]d, availableReplicas: %[1]d}
`
	enforce(t, "stopped")
	t.Cleanup(func() {
		must(t, cluster.Kubectl(context.WithoutCancel(t.Context()), "", "delete", "deployment/traefik", "--namespace=stopped").Err)
	})
	probe := route("stopped", "web", "first.test")
	t.Run("running", func(t *testing.T) {
		apply(t, deployment, 1, 1)
		apply(t, `{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge, namespace: stopped},
  spec: {gatewayClassName: traefik, listeners: [{name: web, port: %s, protocol: HTTP}]}}`, startTraefik(t).http)
		awaitField(t, "stopped", "gateway/edge", listenerStatus("web", "Programmed"), "True")
		expectSilence(t, probe, client.DryRunAll)
	})
	// Traefik has ended with the subtest, and its Gateway still says Programmed.
	apply(t, deployment, 0, 2)
	must(t, harness.Await(t.Context(), func() error {
		answer := cluster.Submit(t.Context(), probe, client.DryRunAll)
		if answer.Err != nil || !strings.Contains(strings.Join(answer.Warnings, "\n"), "Deployment stopped/traefik is the controller, and has no ready pod") {
			return fmt.Errorf("got %+v, want a warning that names Traefik", answer)
		}
		return nil
	}))
}
