//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func TestOutagesWhileFailingClosed(t *testing.T) {
	namespace := twoGateways(t)
	install(t, helm4, "webhook.failurePolicy=Fail")

	step(t, "a rolling restart goes unnoticed", func(t *testing.T) {
		wantUnnoticed(t, namespace, func() {
			kubectl(t, "rollout", "restart", "deployment/healthgate", inRelease)
			kubectl(t, "rollout", "status", "deployment/healthgate", inRelease, "--timeout=90s")
			awaitPods(t, 2)
		})
	})
	step(t, "a killed leader is replaced", func(t *testing.T) { testKilledLeader(t, namespace) })
	step(t, "with every replica down, things can still be deleted", func(t *testing.T) { testAllDown(t, namespace) })
}

// awaitLeader returns the running pod that holds the lease.
func awaitLeader(t *testing.T) (leader string) {
	t.Helper()
	must(t, harness.Await(t.Context(), func() error {
		holder := kubectl(t, "get", "lease/healthgate", inRelease, "--output=jsonpath={.spec.holderIdentity}")
		for _, pod := range awaitPods(t, 2) {
			if strings.HasPrefix(holder, pod.Name) {
				leader = pod.Name
				return nil
			}
		}
		return fmt.Errorf("the lease is held by %q", holder)
	}))
	return leader
}

func testKilledLeader(t *testing.T, namespace string) {
	t.Helper()
	leader := awaitLeader(t)
	got := underTraffic(t, namespace, func() {
		// The kubelet kills it before its shutdown delay is over.
		kubectl(t, "delete", "pod", leader, inRelease, "--grace-period=1")
		awaitLeader(t)
	})
	wantNone(t, "wrong answer", got.wrong)
	// Each sender may have a call under way when the process dies.
	if len(got.failed) > 2 {
		wantNone(t, "failed call", got.failed)
	}

	// Only a working leader puts the rules back.
	kubectl(t, "patch", "validatingwebhookconfiguration", harness.Name, "--type=json", `--patch=[{"op": "remove", "path": "/webhooks/0/rules"}]`)
	kubectl(t, "wait", "validatingwebhookconfiguration", harness.Name, "--for=jsonpath={.webhooks[0].rules[0]}", "--timeout=60s")
	awaitDenial(t, route(namespace, "web", "bad"))
}

func testAllDown(t *testing.T, namespace string) {
	t.Helper()
	in := "--namespace=" + namespace
	finalize := func(name, finalizers string) {
		kubectl(t, "patch", "httproute", name, in, "--type=merge", `--patch={"metadata": {"finalizers": `+finalizers+`}}`)
	}
	for _, name := range []string{"live", "deleted"} {
		wantSilence(t, apply(t, route(namespace, name, "good")))
		finalize(name, `["healthgate.dev/e2e"]`)
	}

	kubectl(t, "scale", "deployment/healthgate", inRelease, "--replicas=0")
	awaitPods(t, 0)
	wantOutcome(t, apply(t, route(namespace, "new", "good")), 1, []string{`failed calling webhook "gates.healthgate.dev"`})

	finalize("live", "null")
	kubectl(t, "delete", "namespace", namespace, "--wait=false")
	kubectl(t, "wait", "httproute/deleted", in, "--for=jsonpath={.metadata.deletionTimestamp}", "--timeout=60s")
	finalize("deleted", "null")
	kubectl(t, "wait", "namespace", namespace, "--for=delete", "--timeout=90s")

	kubectl(t, "scale", "deployment/healthgate", inRelease, "--replicas=1")
	kubectl(t, "rollout", "status", "deployment/healthgate", inRelease, "--timeout=90s")
}
