package controllers

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// route is one on a listener of the Gateway "edge". It redirects, and so needs no backend.
func route(namespace, listener, target string) string {
	return fmt.Sprintf(`apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: on-%[2]s, namespace: %[1]s}
spec:
  parentRefs: [{name: edge, sectionName: %[2]s}]
  rules: [{filters: [{type: RequestRedirect, requestRedirect: {hostname: %[3]s}}]}]
`, namespace, listener, target)
}

// listenerStatus is the JSONPath to the status of a listener's condition.
func listenerStatus(listener, condition string) string {
	return fmt.Sprintf(`.status.listeners[?(@.name==%q)].conditions[?(@.type==%q)].status`, listener, condition)
}

const readyStatus = `.status.conditions[?(@.type=="Ready")].status`

func checkField(t *testing.T, namespace, object, path, want string) error {
	t.Helper()
	got := cluster.Kubectl(t.Context(), "", "get", object, "--namespace="+namespace, "--output=jsonpath={"+path+"}")
	if got.Stdout != want {
		return fmt.Errorf("%s has %q at %s, want %q %s", object, got.Stdout, path, want, got.Stderr)
	}
	return nil
}

func awaitField(t *testing.T, namespace, object, path, want string) {
	t.Helper()
	must(t, harness.Await(t.Context(), func() error { return checkField(t, namespace, object, path, want) }))
}

func expectSilence(t *testing.T, manifest string, options ...client.ApplyOption) {
	t.Helper()
	if answer := cluster.Submit(t.Context(), manifest, options...); !answer.Silent() {
		t.Fatalf("got %v with the warnings %q, want silence", answer.Err, answer.Warnings)
	}
}

// awaitDenial gives the webhook's cache time to see what a controller has just written.
func awaitDenial(t *testing.T, manifest, words string) {
	t.Helper()
	must(t, harness.Await(t.Context(), func() error {
		answer := cluster.Submit(t.Context(), manifest, client.DryRunAll)
		if !answer.Denied() || !strings.Contains(answer.Err.Error(), words) {
			return fmt.Errorf("got %+v, want a denial that says %q", answer, words)
		}
		return nil
	}))
}
