package checks

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
)

func TestOnlyAFailureAfterServingVoidsASoak(t *testing.T) {
	now, q := time.Now(), &Requirement{}
	q.spec.HealthyFor = &metav1.Duration{Duration: time.Hour}
	for _, served := range []bool{false, true} {
		past := &history.Past{WasHealthy: served, Soaks: []v1alpha1.Soak{{Image: "proxy:2", Current: true, Seconds: 7200, Until: v1alpha1.MomentOf(now)}}}
		var result Result
		result.Status, result.Record = health.Degraded, &graph.Record{Past: past}
		if got := q.hasSoaked(result, "proxy:2", now); got == served {
			t.Errorf("served under its spec: %t, soaked: %t", served, got)
		}
	}
}
