//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// As the first test, this one installs on a cluster that does not have Gateway API yet.
func TestDefaultInstallation(t *testing.T) {
	install(t, helm4)
	awaitPods(t, 2)
	kubectl(t, "wait", "clusterhealthgate/warn", "clusterhealthgate/enforce", "--for=condition=Ready")
	ensureGatewayAPI(t)
	must(t, cluster.AwaitReady(t.Context(), "HTTPRoute.gateway.networking.k8s.io"))

	t.Run("a route and its Gateway", testRoute)
	t.Run("a custom resource and its CRD", testCustomResource)
	t.Run("a user's script", testScript)
	t.Run("rollouts while a dependency is down", testRollouts)
	t.Run("one Helm 3 upgrade repairs a Gateway and changes its route", func(t *testing.T) { testRepairWithRoute(t, helm3) })
	t.Run("one Helm 4 upgrade repairs a Gateway and changes its route", func(t *testing.T) { testRepairWithRoute(t, helm4) })
}

func testRoute(t *testing.T) {
	warned, enforced := newNamespace(t, false), newNamespace(t, true)
	newGateway(t, warned, "edge", false)
	newGateway(t, enforced, "edge", false)

	wantWarning(t, apply(t, route(warned, "web", "edge")), "Gateway "+warned+"/edge", fault)
	wantDenial(t, apply(t, route(enforced, "web", "edge")), forbidden, "Gateway "+enforced+"/edge", fault)
	reportOnGateway(t, enforced, "edge", true)
	wantSilence(t, apply(t, route(enforced, "web", "edge")))
}

func testCustomResource(t *testing.T) {
	const group = "e2e.healthgate.dev"
	define := func(kind, shortName string) {
		must(t, cluster.Apply(t.Context(), fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]ss.%[2]s}
spec:
  group: %[2]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[1]ss, shortNames: [%[4]s]}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`, strings.ToLower(kind), group, kind, shortName)))
	}
	gadget := func(namespace string) string {
		return fmt.Sprintf("apiVersion: %s/v1\nkind: Gadget\nmetadata: {namespace: %s, name: one}", group, namespace)
	}
	warned, enforced := newNamespace(t, false), newNamespace(t, true)
	t.Cleanup(func() { kubectl(t, "delete", "crd", "widgets."+group, "gadgets."+group) })
	define("Widget", "wg")
	define("Gadget", "gg")

	define("Gadget", "wg")
	awaitDenial(t, gadget(enforced))
	wantWarning(t, apply(t, gadget(warned)), "gadgets."+group, `"wg" is already in use`)
	wantDenial(t, apply(t, gadget(enforced)), forbidden, "gadgets."+group, `"wg" is already in use`)

	define("Gadget", "gg")
	wantSilence(t, apply(t, gadget(enforced)))
}

// The sandbox is a child process, here within the pod's limits and security context.
func testScript(t *testing.T) {
	namespace := newNamespace(t, true)
	newGateway(t, namespace, "edge", true)
	t.Cleanup(func() { kubectl(t, "delete", "healthrule/gateways", "--ignore-not-found") })
	judge := func(script string) {
		must(t, cluster.Apply(t.Context(), `
apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: gateways}
spec:
  target: {group: gateway.networking.k8s.io, kind: Gateway}
  health: {lua: '`+script+`'}`))
		must(t, cluster.AwaitReady(t.Context()))
	}
	judge(`return {status = "Degraded", message = "says the script"}`)
	awaitDenial(t, route(namespace, "web", "edge"))
	judge(`string.rep("x", 8e9)`)
	wantWarning(t, apply(t, route(namespace, "web", "edge")), "Unknown", "more than 64 MiB")
	awaitPods(t, 2)
}

func testRepairWithRoute(t *testing.T, h helm) {
	t.Helper()
	namespace := newNamespace(t, true)
	deploy := func(values string) harness.Result {
		return h.try(t, "upgrade", "--install", "edge", harness.Path("test/e2e/testdata/edge"), "--namespace", namespace, "--set", values)
	}
	must(t, deploy("port=81,host=old.example.com").Err)
	reportOnGateway(t, namespace, "edge", false)

	wantDenial(t, deploy("port=81,host=new.example.com"), fault)
	must(t, deploy("port=80,host=new.example.com").Err)
	if got := kubectl(t, "get", "httproute/web", "--namespace", namespace, "--output=jsonpath={.spec.hostnames[0]}"); got != "new.example.com" {
		t.Errorf("the route is still for %s", got)
	}
}
