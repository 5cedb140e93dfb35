package integration

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/test/cases"
)

func TestRouteCases(t *testing.T) {
	all, err := cases.Load("routes.yaml", time.Now())
	must(t, err)
	// The API server sets the generation, and the status of a CRD.
	all = slices.DeleteFunc(all, func(c cases.Case) bool {
		return slices.ContainsFunc(c.State, func(o cases.Object) bool { return o.Generation > 1 || o.GroupKind() == kinds.CRD })
	})
	if len(all) < 20 {
		t.Fatalf("only %d cases can go through the API server", len(all))
	}
	for _, c := range all {
		t.Run(c.Name, func(t *testing.T) {
			shop, infra := newNamespace(t, enforcing), newNamespace(t, nil)
			place := strings.NewReplacer(`"namespace":"shop"`, `"namespace":"`+shop+`"`, `"namespace":"infra"`, `"namespace":"`+infra+`"`)
			// In reverse, a route is stored before its broken Gateway could refuse it.
			for _, o := range slices.Backward(c.State) {
				during(t, place.Replace(o.JSON))
			}
			if c.QuietWhenNew {
				c.Expect = cases.Expectation{Decision: []string{silent}}
			}
			await(t, func() error {
				decision, text := read(cluster.Submit(t.Context(), place.Replace(c.Apply.JSON), client.DryRunAll))
				if decision == denied && !slices.Contains(c.Expect.Decision, denied) {
					t.Fatalf("a false denial: %s", text)
				}
				return c.Expect.Check(decision, strings.Split(strings.ReplaceAll(text, infra, "infra"), "\n")...)
			})
		})
	}
}

func TestKubectlForceLeavesTheObjectAlone(t *testing.T) {
	namespace := twoGateways(t)
	must(t, cluster.Kubectl(t.Context(), route(namespace, "good"), "apply", "-f", "-").Err)
	result := cluster.Kubectl(t.Context(), route(namespace, "bad"), "apply", "--force", "-f", "-")
	if !strings.Contains(result.Stderr, "Error from server (Forbidden)") || !strings.Contains(result.Stderr, fault) {
		t.Errorf("got %+v, want a 403", result)
	}
	if got := kubectl(t, "get", "httproute/web", "-n", namespace, "-o=jsonpath={.spec.parentRefs[0].name}"); got != "good" {
		t.Errorf("the route's parent is %q", got)
	}
}

// Each Gateway is created, or repaired, right before its route, so the index often lags.
func TestRacesWithTheWatch(t *testing.T) {
	const rounds, senders = 500, 4
	namespace := newNamespace(t, enforcing)
	var wrong atomic.Int32
	var sending sync.WaitGroup
	for sender := range senders {
		sending.Go(func() {
			for round := sender; round < rounds && wrong.Load() < 5; round += senders {
				if err := race(t, namespace, fmt.Sprint("edge-", round), round%5 == 0); err != nil {
					wrong.Add(1)
					t.Errorf("round %d: %v", round, err)
				}
			}
		})
	}
	sending.Wait()
}

func race(t *testing.T, namespace, name string, repair bool) error {
	t.Helper()
	if err := cluster.Submit(t.Context(), gateway(namespace, name, true)).Err; err != nil {
		return err
	}
	// Its controller has not seen the Gateway yet, which is a plain wait. Missing would warn.
	if err := differs(cluster.Submit(t.Context(), route(namespace, name), client.DryRunAll), silent); err != nil || !repair {
		return err
	}
	for _, healthy := range []bool{false, true} {
		if err := cluster.SetStatus(t.Context(), gateway(namespace, name, healthy)); err != nil {
			return err
		}
	}
	return cluster.Submit(t.Context(), route(namespace, name), client.DryRunAll).Err
}
