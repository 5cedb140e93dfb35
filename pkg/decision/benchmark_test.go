package decision_test

import (
	"testing"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/test/scenario"
)

// BenchmarkDecide decides on a route with two backends under the chart's two gates, and words the answer.
func BenchmarkDecide(b *testing.B) {
	for _, want := range []v1alpha1.Action{v1alpha1.Allow, v1alpha1.Warn, v1alpha1.Deny} {
		b.Run(string(want), func(b *testing.B) {
			well := []scenario.Health{scenario.Well, scenario.Well, scenario.Well}
			s := scenario.Scenario{Namespace: "shop", Gateways: []scenario.Health{scenario.Well, scenario.Broken, scenario.Well}, Services: well, Databases: well}
			s.Gates = []v1alpha1.GateSpec{{Actions: v1alpha1.Actions{Degraded: v1alpha1.Warn}}, {Actions: v1alpha1.Actions{Degraded: want}}}
			route := scenario.Subject{IsRoute: true, Parents: []int{1}, Backends: []int{0, 1}, Weights: []int{1, 1}}
			if want == v1alpha1.Allow {
				route.Parents = []int{0}
			}
			text := s.Manifest(route)
			for _, other := range append(s.Prerequisites(), s.GateManifests("ClusterHealthGate")...) {
				text += other
			}
			objects, err := manifest.Parse(text + `{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"shop"}}`)
			if err != nil {
				b.Fatal(err)
			}
			files, err := state.New(objects[1:], objects[:1], "shop")
			if err != nil {
				b.Fatal(err)
			}
			change, cluster := &checks.Change{Object: objects[0], Now: time.Now()}, decision.Cluster{Cached: files.Source, Live: files.Source, Access: reviewer{}}
			b.ReportAllocs()
			for b.Loop() {
				decided := decision.Decide(b.Context(), files.Engine, change, cluster)
				admission.Respond(change.Object.Key, decided)
				if decided.Action() != want {
					b.Fatalf("got %s", decided.Action())
				}
			}
		})
	}
}
