package integration

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/test/harness"
)

func TestWhatDoesNotCompileIsRefused(t *testing.T) {
	for _, c := range []struct{ kind, spec, says string }{
		{"HealthRule", `{target: {kind: Pod}, health: {lua: "local a = 1\nreturn }"}}`, "spec.health.lua: line 2"},
		{"HealthRule", `{target: {kind: Pod}, references: [{name: a, path: "spec..name"}]}`, "spec.references[0].path"},
		{"ClusterHealthGate", `{match: {conditions: [{name: a, expression: "object.("}]}}`, "spec.match.conditions[0].expression: line 1"},
	} {
		expect(t, cluster.Client, own(c.kind, "", "broken", c.spec), denied, c.says)
	}
	expect(t, cluster.Client, own("HealthGate", "default", "nosy", `{requires: [{kind: Service, namespace: other, name: a}]}`), denied, "own namespace")
}

func TestBrokenDocumentsAffectNoOther(t *testing.T) {
	namespace := twoGateways(t)
	// While the webhook is down, nothing refuses them.
	must(t, webhook.Stop())
	during(t, own("HealthRule", "", "broken", `{target: {kind: Node}, health: {lua: "return }"}}`),
		own("ClusterHealthGate", "", "broken", `{match: {conditions: [{name: a, expression: "object.("}]}}`))
	during(t, own("HealthGate", namespace, "broken", `{match: {conditions: [{name: a, expression: "object.("}]}}`))
	must(t, webhook.Start(t.Context()))

	awaitCondition(t, "HealthRule", "", "broken", v1alpha1.ReasonInvalid, "line 1")
	awaitCondition(t, "ClusterHealthGate", "", "broken", v1alpha1.ReasonInvalid, "spec.match.conditions[0]")
	awaitCondition(t, "ClusterHealthGate", "", "enforce", v1alpha1.ReasonActive, "gating")
	expect(t, cluster.Client, route(namespace, "bad"), denied, `(gate "enforce")`)
	expect(t, cluster.Client, route(newNamespace(t, nil), "bad, namespace: "+namespace), warned, fault)
	kubectl(t, "label", "healthrule/broken", "still=editable")
}

func TestStatusSaysWhyNotReady(t *testing.T) {
	namespace := newNamespace(t, nil)
	for _, c := range []struct{ name, kind, namespace, spec, reason, says string }{
		{"absent", "ClusterHealthGate", "", `{match: {kinds: [{group: absent.example.com, kind: Thing}]}}`, v1alpha1.ReasonKindNotInstalled, "Thing.absent.example.com"},
		{"unreadable", "ClusterHealthGate", "", `{match: {kinds: [{kind: LimitRange}]}, requires: [{kind: Pod, name: a}]}`, v1alpha1.ReasonForbidden, "lacks the permission to list and watch pods"},
		{"never", "ClusterHealthGate", "", `{match: {kinds: [{group: healthgate.dev, kind: HealthRule}]}}`, v1alpha1.ReasonKindNotSent, "never"},
		{"wider", "HealthGate", namespace, `{match: {kinds: [{kind: ConfigMap}]}}`, v1alpha1.ReasonKindNotSent, "ConfigMap"},
		{"nodes", "HealthGate", namespace, `{requires: [{kind: Node, name: a}]}`, v1alpha1.ReasonInvalid, "cluster-scoped"},
		{"unwatched", "HealthGate", namespace, `{requires: [{kind: ResourceQuota, name: a}]}`, v1alpha1.ReasonForbidden, "resourcequotas"},
		{"a-first", "HealthRule", "", `{target: {group: absent.example.com, kind: Thing}}`, v1alpha1.ReasonKindNotInstalled, "Thing"},
		{"b-second", "HealthRule", "", `{target: {group: absent.example.com, kind: Thing}}`, v1alpha1.ReasonSuperseded, "a-first"},
	} {
		during(t, own(c.kind, c.namespace, c.name, c.spec))
		awaitCondition(t, c.kind, c.namespace, c.name, c.reason, c.says)
	}
	awaitSent(t, "limitranges", true)
	awaitSent(t, "configmaps", false)
}

func TestRuleTakesEffectAndEndsWithoutARestart(t *testing.T) {
	namespace := twoGateways(t)
	rule := own("HealthRule", "", "gateways", `{target: {group: gateway.networking.k8s.io, kind: Gateway}, health: {cel: {current: "metadata.name == 'bad'", failed: "metadata.name == 'good'"}}}`)
	during(t, rule)
	must(t, cluster.AwaitReady(t.Context()))
	expect(t, cluster.Client, route(namespace, "bad"), silent)
	expect(t, cluster.Client, route(namespace, "good"), denied)
	must(t, cluster.Delete(t.Context(), rule))
	eventually(t, cluster.Client, route(namespace, "bad"), denied, fault)
}

func TestScriptThatReadsTheClockRunsAgain(t *testing.T) {
	const group = "clock.example.com"
	namespace := newNamespace(t, enforcing)
	must(t, webhook.AllowReading(t.Context(), group, "tickets"))
	during(t, crd(group, "v1", "Ticket", "tickets"), own("HealthRule", "", "tickets",
		`{target: {group: `+group+`, kind: Ticket}, health: {lua: 'return {status = os.time() > obj.spec.expires and "Degraded" or "Healthy"}'}}`))
	must(t, cluster.AwaitReady(t.Context()))
	given(t, custom(group+"/v1", "Ticket", namespace, "soon", fmt.Sprintf("spec: {expires: %d}", time.Now().Unix()+2)))
	eventually(t, cluster.Client, deployment(namespace, "shop", "shop", "annotations: {healthgate.dev/depends-on: ticket/soon}"), denied, "Degraded")
}

func TestInstallWideSwitches(t *testing.T) {
	namespace := twoGateways(t)
	backup := newUser(t, "backup", namespace)
	restartWith(t, "--warn-only", "--exempt-user=backup")
	expect(t, cluster.Client, route(namespace, "bad"), warned, fault, "warn only")
	expect(t, backup, route(namespace, "bad"), silent)
	kubectl(t, "wait", "clusterhealthgate/enforce", "--for=jsonpath={.status.installation.warnOnly}=true")
	for _, exempt := range []string{"kube-system", harness.Namespace} {
		expect(t, cluster.Client, route(exempt, "bad, namespace: "+namespace), silent)
	}
}

// restartWith runs the webhook with more arguments until the test ends.
func restartWith(t *testing.T, args ...string) {
	t.Helper()
	restart := func(args []string) {
		must(t, webhook.Stop())
		webhook.Args = args
		must(t, webhook.Start(context.WithoutCancel(t.Context())))
	}
	usual := webhook.Args
	t.Cleanup(func() { restart(usual) })
	restart(slices.Concat(usual, args))
}
