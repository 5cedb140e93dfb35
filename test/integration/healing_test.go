package integration

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/test/harness"
)

// underTraffic sends good and bad routes, at a bounded rate, for as long as disturb runs. It fails on
// any answer that is not the right one, unless it is one of those to bear.
func underTraffic(t *testing.T, disturb func(), bear ...string) {
	t.Helper()
	namespace := twoGateways(t)
	ctx, stop := context.WithCancel(t.Context())
	var sending sync.WaitGroup
	defer sending.Wait()
	defer stop()
	for parent, want := range map[string]string{"good": silent, "bad": denied} {
		sending.Go(func() {
			for last := false; !last; time.Sleep(50 * time.Millisecond) {
				last = ctx.Err() != nil
				got, text := read(cluster.Submit(t.Context(), route(namespace, parent), client.DryRunAll))
				if got != want && (last || got == denied || !slices.Contains(bear, got)) {
					t.Errorf("a route to %q got %s: %s", parent, got, text)
					return
				}
			}
		})
	}
	disturb()
	eventually(t, cluster.Client, route(namespace, "bad"), denied, fault)
	eventually(t, cluster.Client, route(namespace, "good"), silent)
}

func awaitSynced(t *testing.T, group, kind string, want float64) {
	t.Helper()
	await(t, func() error {
		if got := metric(t, webhook, fmt.Sprintf("healthgate_watch_in_step{group=%q,kind=%q}", group, kind)); got != want {
			return fmt.Errorf("the watch of %s is synced: %v, want %v", kind, got, want)
		}
		return nil
	})
}

// engines is a kind that a rule has healthgate watch, and a Deployment that depends on one.
type engines struct{ group, namespace, definition, dependent string }

func watchEngines(t *testing.T, group string) engines {
	t.Helper()
	e := engines{group: group, namespace: newNamespace(t, enforcing), definition: crd(group, "v1", "Engine", "engines")}
	e.dependent = deployment(e.namespace, "car", "car", "annotations: {healthgate.dev/depends-on: engine."+group+"/main}")
	must(t, webhook.AllowReading(t.Context(), group, "engines"))
	during(t, e.definition, own("HealthRule", "", group, `{target: {group: `+group+`, kind: Engine}, health: {cel: {current: spec.runs, failed: "!spec.runs"}}}`))
	must(t, cluster.AwaitReady(t.Context()))
	e.set(t, false)
	eventually(t, cluster.Client, e.dependent, denied)
	return e
}

func (e engines) set(t *testing.T, runs bool) {
	t.Helper()
	given(t, custom(e.group+"/v1", "Engine", e.namespace, "main", fmt.Sprintf("spec: {runs: %t}", runs)))
}

// follows proves that the watch works: only a watch turns a pass into a denial.
func (e engines) follows(t *testing.T) {
	t.Helper()
	awaitSynced(t, e.group, "Engine", 1)
	e.set(t, true)
	eventually(t, cluster.Client, e.dependent, silent)
	e.set(t, false)
	eventually(t, cluster.Client, e.dependent, denied)
}

func TestHealsAfterACRDIsCreatedAgain(t *testing.T) {
	e := watchEngines(t, "recreated.example.com")
	underTraffic(t, func() {
		kubectl(t, "delete", "crd", "engines."+e.group)
		eventually(t, cluster.Client, e.dependent, warned)
		awaitCondition(t, "HealthRule", "", e.group, v1alpha1.ReasonKindNotInstalled, "Engine")
		given(t, e.definition)
		eventually(t, cluster.Client, e.dependent, warned, "Missing")
		e.follows(t)
	})
}

func TestHealsAfterAPermissionIsRestored(t *testing.T) {
	e := watchEngines(t, "revoked.example.com")
	underTraffic(t, func() {
		kubectl(t, "delete", "clusterrolebinding", "read-"+e.group)
		await(t, func() error {
			return differs(cluster.Submit(t.Context(), e.dependent, client.DryRunAll), warned, "Unknown", "no permission to get engines."+e.group)
		})
		awaitCondition(t, "HealthRule", "", e.group, v1alpha1.ReasonForbidden, "engines."+e.group)
		must(t, webhook.AllowReading(t.Context(), e.group, "engines"))
		awaitCondition(t, "HealthRule", "", e.group, v1alpha1.ReasonActive, "")
		e.follows(t)
	})
}

func TestHealsAfterTheAPIServerRestarts(t *testing.T) {
	e := watchEngines(t, "restart.example.com")
	pid := webhook.PID()
	underTraffic(t, func() {
		must(t, cluster.StopAPIServer())
		awaitSynced(t, e.group, "Engine", 0)
		must(t, webhook.Ready(t.Context()))
		must(t, cluster.StartAPIServer(t.Context()))
		e.follows(t)
	}, "Error", warned)
	during(t, own("ClusterHealthGate", "", "after-restart", `{match: {kinds: [{kind: PodTemplate}]}}`))
	awaitSent(t, "podtemplates", true)
	if webhook.PID() != pid {
		t.Error("the webhook was restarted")
	}
}

func TestHealsAfterTheConfigurationIsEdited(t *testing.T) {
	edit := func(patch string) {
		kubectl(t, "patch", "validatingwebhookconfiguration", harness.Name, "--type=json", "--patch=["+patch+"]")
	}
	underTraffic(t, func() {
		edit(`{"op": "add", "path": "/webhooks/0/rules/-", "value": {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]}}`)
		awaitSent(t, "configmaps", false)
		edit(`{"op": "remove", "path": "/webhooks/0/rules/0"}`)
		awaitSent(t, "deployments", true)
	})
	before, _, err := webhook.Endpoint(t.Context())
	must(t, err)
	underTraffic(t, func() {
		edit(`{"op": "remove", "path": "/webhooks/0/rules"}, {"op": "remove", "path": "/webhooks/0/clientConfig/caBundle"},
			{"op": "replace", "path": "/webhooks/0/clientConfig/url", "value": "https://` + webhook.Address + `"}`)
		awaitSent(t, "httproutes", true)
	}, silent)
	if after, _, err := webhook.Endpoint(t.Context()); err != nil || after != before || !strings.Contains(after, "/gates/") {
		t.Errorf("the path was not put back: %v", err)
	}
}

func TestADeletedConfigurationIsNeverCreated(t *testing.T) {
	namespace := twoGateways(t)
	saved := kubectl(t, "get", "validatingwebhookconfiguration", harness.Name, "--output=yaml")
	kubectl(t, "delete", "validatingwebhookconfiguration", harness.Name)
	awaitCondition(t, "ClusterHealthGate", "", "enforce", v1alpha1.ReasonKindNotSent, "does not exist")
	expect(t, cluster.Client, route(namespace, "bad"), silent)

	must(t, cluster.Kubectl(t.Context(), saved, "create", "--filename=-").Err)
	must(t, cluster.AwaitReady(t.Context(), routeKind))
	eventually(t, cluster.Client, route(namespace, "bad"), denied)
}

// The killed process never gives up its lease, so its successor answers for a while without it.
func TestHealsAfterTheLeaderIsKilled(t *testing.T) {
	must(t, cluster.AwaitReady(t.Context()))
	webhook.Kill()
	must(t, webhook.Start(t.Context()))
	underTraffic(t, func() {
		during(t, own("ClusterHealthGate", "", "after-kill", `{match: {kinds: [{kind: ResourceQuota}]}}`))
		awaitSent(t, "resourcequotas", true)
	})
	if metric(t, webhook, "healthgate_leader") != 1 {
		t.Error("the successor does not say that it leads")
	}
}
