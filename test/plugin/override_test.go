package plugin

import (
	"fmt"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// both asks the plugin and the webhook.
func both(t *testing.T, user *harness.Client, namespace, manifest, want string) {
	t.Helper()
	as(t, user, manifest, "check", "-n", namespace, "-f-", "-ojson").decides(want)
	// The webhook may pass a change on a cache that lags.
	must(t, harness.Await(t.Context(), func() error {
		if got, text := webhookSays(t, user, manifest, "apply", "-n", namespace); got != want {
			return fmt.Errorf("the webhook says %s, want %s: %s", got, want, text)
		}
		return nil
	}))
}

func TestOverrideOpensAnObjectOrANamespace(t *testing.T) {
	admin := liveCluster(t).Client
	must(t, admin.Apply(t.Context(), "---\n"+enforced("outage")))
	must(t, admin.Kubectl(t.Context(), route("web", "internal"), "apply", "-n", "outage", "-f-").Err)
	both(t, admin, "outage", route("web", "edge"), "Deny")

	as(t, admin, "", "override", "-n", "outage", "httproute/web", "--for=10m", "--reason", `the "edge" hotfix`).exits(0).
		prints("HTTPRoute outage/web has healthgate.dev/override: ", `Z the "edge" hotfix`).omits("Warning")
	both(t, admin, "outage", route("web", "edge"), "Warn")
	both(t, admin, "outage", route("new", "edge"), "Deny")

	as(t, admin, "", "override", "-n", "outage", "httproute/new", "--reason=restore").exits(2).complains("override its namespace")
	as(t, admin, "", "override", "-n", "outage", "--reason=restore").exits(0).prints("Namespace outage has")
	both(t, admin, "outage", route("new", "edge"), "Warn")
	as(t, admin, "", "override", "-n", "outage", "--remove").exits(0).printsExactly("Namespace outage has no override\n")
	both(t, admin, "outage", route("new", "edge"), "Deny")
}

func TestOverrideWarnsAUserWhoLacksTheVerb(t *testing.T) {
	user := tenant(t, "hasty", true)
	const local = `apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec: {parentRefs: [{name: local}]}`
	broken := "apiVersion: gateway.networking.k8s.io/v1\nkind: Gateway\nmetadata: {namespace: hasty, name: local}\n" +
		"spec: {gatewayClassName: example, listeners: [{name: http, protocol: HTTP, port: 80}]}\n" + accepted(false, "port in use")
	must(t, liveCluster(t).Apply(t.Context(), broken))
	as(t, user, "", "override", "-n", "hasty", "--reason=hurry").exits(0).complains(`you lack the verb "override" on ClusterHealthGate enforce,`)
	both(t, user, "hasty", local, "Deny")
	as(t, user, local, "check", "-n", "hasty", "-f-").exits(1).prints(`The override does not count: the requester lacks the verb "override"`)
}
