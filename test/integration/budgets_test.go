package integration

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// teamNamespace is twoGateways, with its HealthGates deleted when the test ends.
func teamNamespace(t *testing.T) string {
	t.Helper()
	namespace := twoGateways(t)
	t.Cleanup(func() {
		must(t, cluster.Kubectl(context.WithoutCancel(t.Context()), "", "delete", "--raw", "/apis/healthgate.dev/v1alpha1/namespaces/"+namespace+"/healthgates").Err)
	})
	return namespace
}

// bigGate has 190 kB, and denies every route.
func bigGate(namespace, name string) string {
	return own("HealthGate", namespace, name, "{requires: [{group: gateway.networking.k8s.io, kind: Gateway, name: bad}], exempt: {users: ["+strings.Repeat("u", 190_000)+"]}}")
}

func TestAGateOverBudgetIsRefused(t *testing.T) {
	namespace := teamNamespace(t)
	given(t, bigGate(namespace, "first"))
	awaitCondition(t, "HealthGate", namespace, "first", v1alpha1.ReasonActive, "")
	expect(t, cluster.Client, bigGate(namespace, "second"), denied, "budget of 262144 bytes of spec")
	expect(t, cluster.Client, strings.Replace(bigGate(namespace, "first"), "name: bad", "name: good", 1), silent)
	expect(t, cluster.Client, own("HealthGate", namespace, "small", "{}"), silent)
	expect(t, cluster.Client, bigGate(newNamespace(t, nil), "second"), silent)
}

func TestAGateThatGotInOverBudgetWaitsForRoom(t *testing.T) {
	namespace := teamNamespace(t)
	// Nothing refuses a gate while the webhook is down.
	must(t, webhook.Stop())
	for _, name := range []string{"a", "b", "c"} {
		await(t, func() error { return cluster.Apply(t.Context(), bigGate(namespace, name)) })
	}
	must(t, webhook.Start(t.Context()))
	awaitCondition(t, "HealthGate", namespace, "c", v1alpha1.ReasonOverBudget, "262144 bytes of spec")
	eventually(t, cluster.Client, route(namespace, "good"), denied, namespace+`/a"`, "!"+namespace+`/b"`)

	kubectl(t, "delete", "healthgates.healthgate.dev", "a", "-n", namespace)
	awaitCondition(t, "HealthGate", namespace, "b", v1alpha1.ReasonActive, "")
	expect(t, cluster.Client, route(namespace, "good"), denied, namespace+`/b"`, "!"+namespace+`/c"`)
}

func TestCostlyExpressionsLiftNoDenial(t *testing.T) {
	team, neighbour := teamNamespace(t), twoGateways(t)
	const loop = `lists.range(400).all(a, lists.range(400).all(b, object.kind != ''))`
	var conditions []string
	for i := range 16 {
		conditions = append(conditions, fmt.Sprintf("{name: c%d, expression: %q}", i, loop))
	}
	// If it could deny, this gate would make the Gateway wait for the route, which is a cycle.
	given(t, own("HealthGate", team, "conditions", "{match: {conditions: ["+strings.Join(conditions, ", ")+"]}, requires: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: web}]}"),
		own("HealthGate", team, "names", "{requires: ["+strings.Repeat(fmt.Sprintf("{kind: Service, nameExpression: %q}, ", "string("+loop+")"), 32)+"]}"))
	awaitCondition(t, "HealthGate", team, "conditions", v1alpha1.ReasonActive, "")
	awaitCondition(t, "HealthGate", team, "names", v1alpha1.ReasonActive, "")
	padding := "annotations: {padding: " + strings.Repeat("x", 250_000) + "}"
	expect(t, cluster.Client, route(team, "good", padding), warned, "CEL was stopped")

	var denials atomic.Int32
	var requests errgroup.Group
	for range 5 {
		for _, namespace := range []string{team, neighbour} {
			requests.Go(func() error {
				if cluster.Submit(t.Context(), route(namespace, "bad", padding), client.DryRunAll).Denied() {
					denials.Add(1)
				}
				return nil
			})
		}
	}
	must(t, requests.Wait())
	if denials.Load() != 10 {
		t.Errorf("%d of 10 were denied", denials.Load())
	}
}
