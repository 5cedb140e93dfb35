//go:build e2e

package e2e

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	forbidden = "Error from server (Forbidden)"
	// fault is the message of every broken Gateway.
	fault = "no address pool is called blue"
)

func newNamespace(t *testing.T, enforce bool) string {
	t.Helper()
	namespace := corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		GenerateName: "healthgate-e2e-", Labels: map[string]string{"healthgate.dev/enforce": strconv.FormatBool(enforce)},
	}}
	must(t, cluster.API.Create(t.Context(), &namespace))
	t.Cleanup(func() { kubectl(t, "delete", "namespace", namespace.Name, "--wait=false", "--ignore-not-found") })
	return namespace.Name
}

func ensureGatewayAPI(t *testing.T) {
	t.Helper()
	if kubectl(t, "get", "crd/httproutes.gateway.networking.k8s.io", "--ignore-not-found") == "" {
		must(t, cluster.InstallGatewayAPI(t.Context()))
	}
	must(t, cluster.Apply(t.Context(), `
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: healthgate-e2e}
spec: {controllerName: healthgate.dev/e2e}
status:
  conditions: [`+condition("Accepted", "True", "Accepted", "", "1")+`]
`))
}

func condition(kind, status, reason, message, generation string) string {
	return fmt.Sprintf("{type: %s, status: %q, reason: %s, message: %q, observedGeneration: %s, lastTransitionTime: %q}",
		kind, status, reason, message, generation, time.Now().UTC().Format(time.RFC3339))
}

func newGateway(t *testing.T, namespace, name string, healthy bool) {
	t.Helper()
	must(t, cluster.Apply(t.Context(), fmt.Sprintf(`
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: %s, name: %s}
spec:
  gatewayClassName: healthgate-e2e
  listeners: [{name: http, protocol: HTTP, port: 80}]
`, namespace, name)))
	reportOnGateway(t, namespace, name, healthy)
}

// reportOnGateway does what a Gateway controller would for the current generation.
func reportOnGateway(t *testing.T, namespace, name string, healthy bool) {
	t.Helper()
	generation := kubectl(t, "get", "gateways.gateway.networking.k8s.io", name, "--namespace", namespace, "--output=jsonpath={.metadata.generation}")
	conditions := condition("Accepted", "False", "InvalidParameters", fault, generation)
	if healthy {
		conditions = condition("Accepted", "True", "Accepted", "", generation) + ", " + condition("Programmed", "True", "Programmed", "", generation)
	}
	must(t, cluster.SetStatus(t.Context(), fmt.Sprintf(`
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: %s, name: %s}
status: {conditions: [%s]}
`, namespace, name, conditions)))
}

func route(namespace, name, gateway string) string {
	return fmt.Sprintf(`
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: %s, name: %s}
spec: {parentRefs: [{name: %s}]}
`, namespace, name, gateway)
}

// twoGateways returns an enforcing namespace with the Gateways "good" and "bad".
func twoGateways(t *testing.T) string {
	t.Helper()
	ensureGatewayAPI(t)
	namespace := newNamespace(t, true)
	newGateway(t, namespace, "good", true)
	newGateway(t, namespace, "bad", false)
	return namespace
}
