package plugin

import (
	"fmt"
	"testing"
)

func TestStatusSaysWhatIsHeldUp(t *testing.T) {
	more := []string{inNamespace("prod", route("fine", "internal")), inNamespace("staging", route("lost", "gone"))}
	for i := range 4 {
		more = append(more, inNamespace("prod", route(fmt.Sprint("web-", i), "edge")))
	}
	files := state(t, more...)
	offline(t, "", "status", files, "-n", "prod").exits(0).printsExactly(`
Gateway infra/edge listener "https" is Degraded for 12m: secret "edge-tls" not found
  root cause: ClusterIssuer letsencrypt is Degraded for 12m: account registration failed
  denies changes to HTTPRoute prod/shop, HTTPRoute prod/web-0, HTTPRoute prod/web-1, and 2 more
Objects checked: 6. Unhealthy prerequisites: 1.
`)
	offline(t, "", "status", files, "-A", "-owide").exits(0).prints("    HTTPRoute prod/web-3\n", "Gateway infra/gone is Missing\n  warns on changes to\n    HTTPRoute staging/lost\n")
	offline(t, "", "status", files, "-n", "staging", "-ojson").exits(0).prints(`"status": "Missing"`, `"action": "Warn"`)
	offline(t, "", "status", files, "-A", "-l", "app=none").exits(0).printsExactly("Objects checked: 0. Unhealthy prerequisites: 0.\n")
}

func TestStatusCoversWhatGatesRequire(t *testing.T) {
	offline(t, "", "status", state(t, releaseGate, node("a", true), node("b", false))).exits(0).prints(
		"1 of 2 Node objects with pool=web are Healthy, short of the 2 (100%) required: b is Degraded\n  denies changes to ConfigMap default/settings",
		"Gateway infra/internal is Healthy for 12m of the 30m required\n  denies changes to ConfigMap default/settings")
}

func TestStatusLive(t *testing.T) {
	cluster := liveCluster(t)
	as(t, cluster.Client, "", "status", "-n", "prod").exits(0).prints("Gateway infra/edge", "root cause: ClusterIssuer letsencrypt", "denies changes to HTTPRoute prod/shop")
	as(t, cluster.Client, "", "status", "-A", "-owide").exits(0).prints("HTTPRoute prod/shop", "Certificate infra/edge-tls")
	as(t, tenant(t, "viewer", true), "", "status", "-A").exits(0).complains("left out what you may not list:", "httproutes.gateway.networking.k8s.io")
}

func TestStatusDoesNotPromiseADenialThatUpdatesEscape(t *testing.T) {
	const lenient = "apiVersion: healthgate.dev/v1alpha1\nkind: ClusterHealthGate\nmetadata: {name: lenient}\nspec: {onUpdate: NewReferences}"
	offline(t, "", "status", state(t, lenient), "-n", "prod").exits(0).prints("warns on changes to HTTPRoute prod/shop")
	backend := inNamespace("infra", route("proxy", "internal")) + "  rules: [{backendRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: edge}]}]"
	offline(t, "", "status", state(t, backend), "-n", "infra").exits(0).prints("warns on changes to HTTPRoute infra/proxy")
}

func TestStatusWarnsWhereAConditionFails(t *testing.T) {
	const failing = `{apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: g},
spec: {match: {conditions: [{name: tier, expression: "object.metadata.labels.tier == 'web'"}]}}}`
	files := state(t, "---\n"+failing)
	offline(t, "", "status", files, "-n", "prod").exits(0).prints("warns on changes to HTTPRoute prod/shop")
	offline(t, route("web", "edge"), "check", files, "-f-", "-ojson").exits(0).
		prints(`"decision": "Warn"`, `"reason": "Unhealthy"`, `"exception": "UncertainGate"`, `"unchecked": true`)
}
