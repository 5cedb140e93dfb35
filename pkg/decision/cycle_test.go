package decision_test

import (
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/manifest"
)

func TestACycleThatTheCacheHasNotSeenCounts(t *testing.T) {
	const requiresAPI = `spec: {match: {kinds: [{group: batch, kind: Job}]}, requires: [{group: apps, kind: Deployment, name: api}]}}`
	for name, created := range map[string]string{
		"an annotation":  `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: disk, namespace: shop, annotations: {healthgate.dev/depends-on: deploy/api}}}`,
		"a cluster gate": `{apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: back, resourceVersion: "2"}, ` + requiresAPI,
	} {
		got := decideRollout(t, onDatabase, func(cluster *decision.Cluster) {
			objects, err := manifest.Parse("---" + brokenDatabase + "---\n" + created)
			if err != nil {
				t.Fatal(err)
			}
			truth, err := state.New(objects, nil, "shop")
			if err != nil {
				t.Fatal(err)
			}
			cluster.Live = truth.Source
		})
		if got.Action() != v1alpha1.Warn || got.Findings[0].Exception != "Cycle" || got.Unchecked() {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAGateThatOnlyWarnsLiftsNoDenialByAFailedRead(t *testing.T) {
	got := decideRollout(t, onDatabase, func(c *decision.Cluster) {
		c.Cached, c.Live = failing{c.Cached, "DaemonSet", graph.ErrNotWatched}, failing{c.Live, "DaemonSet", errDown}
	})
	if got.Action() != v1alpha1.Deny {
		t.Errorf("got %+v", got)
	}
}
