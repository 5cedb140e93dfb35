package integration

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

const machines = "limits.example.com"

// TestLimits runs the ordinary build with the chart's timeout, and fails closed: an answer that is
// late shows as an error.
func TestLimits(t *testing.T) {
	shared, sharedWebhook := cluster, webhook
	t.Cleanup(func() { cluster, webhook = shared, sharedWebhook })
	fresh, err := harness.Start(t.Context())
	must(t, err)
	t.Cleanup(func() { must(t, fresh.Stop()) })
	cluster = fresh
	must(t, cluster.InstallGatewayAPI(t.Context()))
	webhook, err = cluster.Install(t.Context(), harness.Release{Set: []string{"webhook.failurePolicy=Fail"}, NoRace: true})
	must(t, err)
	must(t, webhook.AllowReading(t.Context(), machines, "machines"))
	given(t, crd(machines, "v1", "Machine", "machines"), crd(machines, "v1", "Plan", "plans"), own("HealthRule", "", "plans",
		`{target: {group: `+machines+`, kind: Plan}, references: [{name: gateway, path: "spec.gateways[]", defaults: {group: gateway.networking.k8s.io, kind: Gateway}}]}`))
	must(t, cluster.AwaitReady(t.Context(), routeKind, "Plan."+machines))

	t.Run("large objects", testLargeObjects)
	t.Run("runaway scripts", testRunawayScripts)
	if peak, err := harness.PeakMemory(webhook.PID()); err != nil {
		t.Logf("memory cannot be read here: %v", err)
	} else if peak > webhook.MemoryLimit {
		t.Errorf("the webhook and its sandboxes peaked at %d MiB; the limit is %d", peak>>20, webhook.MemoryLimit>>20)
	}
}

func testLargeObjects(t *testing.T) {
	namespace := twoGateways(t)
	plan := func(gateways, filler string) string {
		return fmt.Sprintf(`{"apiVersion": "%s/v1", "kind": "Plan", "metadata": {"namespace": %q, "name": "p"}, "spec": {"filler": [%s], "gateways": [%s]}}`, machines, namespace, filler, gateways)
	}
	junk := func(count int, format string) string {
		var list strings.Builder
		for i := range count {
			fmt.Fprintf(&list, format, i)
		}
		return list.String()
	}
	huge := `"` + strings.Repeat("x", 3<<20-2000) + `"`
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	given(t, plan(`"good"`, deep))

	expect(t, cluster.Client, plan(`"bad"`, huge), denied, fault)
	expect(t, cluster.Client, plan(`"bad"`, "["+deep+"]"), denied, fault)
	expect(t, cluster.Client, plan(junk(20000, `"junk-%d",`)+`"good"`, ""), warned, "were not checked")
	// Junk never crowds out a real denial.
	expect(t, cluster.Client, plan(junk(20000, `"junk-%d",`)+`"bad"`, ""), denied, fault)
	annotation := "annotations: {healthgate.dev/depends-on: '" + junk(8000, "gateway/junk-%d,") + "gateway/bad'}"
	expect(t, cluster.Client, deployment(namespace, "shop", "shop", annotation), denied, fault)
	// Nor does it use up the read that tells an update from a rollback.
	given(t, deployment(namespace, "shop", "before"))
	expect(t, cluster.Client, deployment(namespace, "shop", "after", annotation), denied, fault)

	var burst sync.WaitGroup
	for range 4 {
		burst.Go(func() {
			if err := differs(cluster.Submit(t.Context(), plan(`"good"`, huge), client.DryRunAll), silent); err != nil {
				t.Error(err)
			}
		})
	}
	burst.Wait()
}

func testRunawayScripts(t *testing.T) {
	namespace := newNamespace(t, enforcing)
	given(t, custom(machines+"/v1", "Machine", namespace, "m"))
	dependent := deployment(namespace, "shop", "shop", "annotations: {healthgate.dev/depends-on: machine/m}")
	underTraffic(t, func() {
		for _, script := range []string{
			`while true do end`,
			`string.find(string.rep("a", 5000), string.rep("a*", 40) .. "b")`,
			`local kept = {} while true do kept[#kept + 1] = string.rep("x", 1e6) .. #kept end`,
			`string.rep("x", 8e9)`,
		} {
			rule := func(script string) string {
				return own("HealthRule", "", "machines", `{target: {group: `+machines+`, kind: Machine}, health: {lua: '`+script+`'}}`)
			}
			given(t, rule(script))
			eventually(t, cluster.Client, dependent, warned, "Unknown", "the script was stopped")
			given(t, rule(`return {status = "Healthy"}`))
			eventually(t, cluster.Client, dependent, silent)
		}
	})
}
