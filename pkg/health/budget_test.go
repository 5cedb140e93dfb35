package health_test

import (
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

func TestANamespaceSpendsOnlyItsOwnTime(t *testing.T) {
	script, scriptErr := scripts.Sandboxed(`while #obj.spec.items > 0 do end return {status = "Healthy"}`)
	expressions, expressionsErr := health.CompileCEL(v1alpha1.HealthExpressions{Current: `spec.items.all(a, spec.items.all(b, spec.items.all(c, spec.items.all(d, spec.items.all(e, true)))))`})
	if scriptErr != nil || expressionsErr != nil {
		t.Fatal(scriptErr, expressionsErr)
	}
	slow, _ := object.Parse(`{"metadata": {"namespace": "slow"}, "spec": {"items": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}`)
	quick, _ := object.Parse(`{"metadata": {"namespace": "quick"}, "spec": {"items": []}}`)
	for name, evaluator := range map[string]health.Evaluator{"Lua": script, "CEL": expressions} {
		limited, runs := health.NewBudget().Limit(evaluator), 0
		for runs < 300 && !health.Judge(limited, slow, nil, health.Known{}).NotRun {
			runs++
		}
		if got := health.Judge(limited, quick, nil, health.Known{}); runs == 0 || runs == 300 || got.Status != health.Healthy {
			t.Errorf("%s: after %d slow runs, the neighbour is %+v", name, runs, got.State)
		}
	}
}
