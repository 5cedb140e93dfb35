package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

const teamGatesPath = "/apis/healthgate.dev/v1alpha1/namespaces/team/healthgates"

// teamGates measures a replica that starts beside the HealthGates of one careless namespace. They are
// stored while it is down, so that none is refused.
func (b *bench) teamGates(ctx context.Context) error {
	if err := b.Apply(ctx, `{apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {healthgate.dev/enforce: "true"}}}`); err != nil {
		return err
	}
	requires := func(requirement string, count int) string {
		return `{"requires": [` + strings.Repeat(requirement+",", count-1) + requirement + `]}`
	}
	computed := func(source string) string { return `{"kind": "Service", "nameExpression": "string(` + source + `)"}` }
	padding := strings.Repeat("x", 190_000)
	for _, c := range []struct {
		name, spec, annotation string
		count                  int
	}{
		{name: "no gates"},
		{"400 of 190 kB", `{"exempt": {"users": ["` + padding + `"]}}`, "", 400},
		{"200 with 190 kB annotations", `{}`, padding, 200},
		{"3,000 small", `{}`, "", 3000},
		{"40 of 32 requirements", requires(`{"kind": "Service", "selector": {}}`, 32), "", 40},
		{"40 of 32 costly expressions", requires(computed(`lists.range(400).all(a, lists.range(400).all(b, object.kind != ''))`), 32), "", 40},
		{"40 slow to compile", requires(computed(strings.Repeat(`[]==[]||`, 500)+`true`), 1), "", 40},
	} {
		err := errors.Join(b.webhook.Stop(), b.createMany(ctx, teamGatesPath, 0, c.count, func(i int) string {
			return fmt.Sprintf(`{"apiVersion": "healthgate.dev/v1alpha1", "kind": "HealthGate", "metadata": {"name": "gate-%d", "annotations": {"a": %q}}, "spec": %s}`, i, c.annotation, c.spec)
		}))
		if err := errors.Join(err, b.measureBesideTeam(ctx, c.name), b.Clientset.RESTClient().Delete().AbsPath(teamGatesPath).Do(ctx).Error()); err != nil {
			return err
		}
	}
	b.ours.pid = b.webhook.PID()
	return nil
}

func (b *bench) measureBesideTeam(ctx context.Context, name string) error {
	started := time.Now()
	if err := b.webhook.Start(ctx); err != nil {
		return err
	}
	ready := time.Since(started)
	const requests = 5
	denials, before := map[string]int{}, cpuTime(b.webhook.PID())
	for _, namespace := range []string{"team", "prod"} {
		route := fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: %s, name: big, annotations: {a: %s}},
  spec: {parentRefs: [{namespace: infra, name: edge-0}]}}`, namespace, strings.Repeat("x", 250_000))
		for range requests {
			if b.Submit(ctx, "---\n"+route, client.DryRunAll).Denied() {
				denials[namespace]++
			}
		}
	}
	spent := cpuTime(b.webhook.PID()) - before
	peak, err := harness.PeakMemory(b.webhook.PID())
	fmt.Printf("%-28s ready in %v, peak %d MiB, at most %v of CPU a request; of %d, denied %d in the namespace and %d next to it\n",
		name, ready.Round(time.Millisecond), peak>>20, spent/requests, requests, denials["team"], denials["prod"])
	return err
}
