package integration

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

func dependingOn(namespace, prerequisite string) string {
	return deployment(namespace, "shop", "shop", "annotations: {healthgate.dev/depends-on: "+prerequisite+"}")
}

func TestSlowObjectsChangeNoAnswerInAnotherNamespace(t *testing.T) {
	const group, slowObjects, rounds = "slow.example.com", 30, 20
	careless, neighbour := newNamespace(t, enforcing), newNamespace(t, enforcing)
	must(t, webhook.AllowReading(t.Context(), group, "engines"))
	during(t, crd(group, "v1", "Engine", "engines"), own("HealthRule", "", "engines",
		`{target: {group: `+group+`, kind: Engine}, health: {lua: 'while obj.spec.state == "slow" do end return {status = obj.spec.state}'}}`))
	engine := func(namespace, name, state string) string {
		return custom(group+"/v1", "Engine", namespace, name, "spec: {state: "+state+"}")
	}
	given(t, engine(neighbour, "good", "Healthy"), engine(neighbour, "bad", "Degraded"), engine(careless, "good", "Healthy"))
	for _, namespace := range []string{careless, neighbour} {
		during(t, own("HealthGate", namespace, "strict", `{match: {kinds: [{group: apps, kind: Deployment}]}, actions: {unknown: Deny}}`))
		awaitCondition(t, "HealthGate", namespace, "strict", v1alpha1.ReasonActive, "")
	}
	eventually(t, cluster.Client, dependingOn(neighbour, "engine/bad"), denied, "Degraded")

	for i := range slowObjects {
		given(t, engine(careless, fmt.Sprint("slow-", i), "slow"))
	}
	given(t, engine(careless, "late", "Healthy"))
	const labels = `{group="` + group + `",kind="Engine"}`
	await(t, func() error {
		stopped, waiting := metric(t, webhook, "healthgate_script_errors_total"+labels), metric(t, webhook, "healthgate_unindexed_objects"+labels)
		if stopped < 3 || waiting == 0 {
			return fmt.Errorf("%v runs were stopped, and %v objects wait", stopped, waiting)
		}
		return nil
	})
	for i := range rounds {
		// Each round writes new versions, so that no earlier verdict answers for them.
		note := fmt.Sprint(", round: ", i)
		given(t, engine(neighbour, "good", "Healthy"+note), engine(neighbour, "bad", "Degraded"+note))
		expect(t, cluster.Client, dependingOn(neighbour, "engine/good"), silent)
		expect(t, cluster.Client, dependingOn(neighbour, "engine/bad"), denied, "Degraded")
		if answer := cluster.Submit(t.Context(), dependingOn(careless, "engine/late"), client.DryRunAll); answer.Denied() {
			t.Fatalf("an object whose script was not run caused a denial: %v", answer.Err)
		}
	}
	given(t, engine(neighbour, "good", "Degraded"))
	eventually(t, cluster.Client, dependingOn(neighbour, "engine/good"), denied, "Degraded")
}

func TestObjectsTooLargeForTheIndexAreReadLive(t *testing.T) {
	const unindexed = `healthgate_unindexed_objects{group="gateway.networking.k8s.io",kind="Gateway"}`
	namespace := twoGateways(t)
	annotated := func(name string, healthy bool, annotation, value string) string {
		return strings.Replace(gateway(namespace, name, healthy), "metadata: {", fmt.Sprintf("metadata: {annotations: {%s: %q}, ", annotation, value), 1)
	}
	// The only entry that counts is the last, so a list that was cut short would hide the cycle.
	long := strings.Repeat(" ,", 100_000) + "httproute/web"
	during(t, annotated("in-cycle", false, v1alpha1.DependsOnAnnotation, long), annotated("overridden", false, v1alpha1.OverrideAnnotation, long))
	eventually(t, cluster.Client, route(namespace, "overridden"), denied, fault)
	expect(t, cluster.Client, route(namespace, "in-cycle"), warned, "depends on this object in turn")
	if got := metric(t, webhook, unindexed); got != 1 {
		t.Errorf("%v Gateways are read live, want only the one with the long list", got)
	}

	override := time.Now().Add(time.Hour).UTC().Format(time.RFC3339) + " " + strings.Repeat("é", 100_000)
	given(t, fmt.Sprintf("apiVersion: v1\nkind: Namespace\nmetadata: {name: %s, annotations: {%s: %q}}", namespace, v1alpha1.OverrideAnnotation, override))
	expect(t, cluster.Client, route(namespace, "bad"), warned, "overridden until")
}
