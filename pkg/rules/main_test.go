package rules_test

import (
	"io/fs"
	"os"
	"path"
	"testing"

	argocd "github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/tidwall/gjson"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/pkg/rules/ruletest"
)

func TestMain(m *testing.M) {
	rules.ServeSandbox()
	m.Run()
}

func loadCases(t testing.TB, tree fs.FS) []ruletest.Case {
	t.Helper()
	cases, err := ruletest.Load(tree)
	if err != nil || len(cases) == 0 {
		t.Fatalf("loaded %d cases: %v", len(cases), err)
	}
	return cases
}

func TestBuiltinCases(t *testing.T) {
	set := rules.NewSet(nil, nil)
	for _, c := range loadCases(t, os.DirFS("builtin")) {
		t.Run(path.Join(path.Dir(c.File), c.Name), func(t *testing.T) {
			if c.Err != nil {
				t.Fatal(c.Err)
			}
			result, err := set.For(c.Object.GroupKind()).Evaluator.Evaluate(c.Object)
			if err == nil {
				err = c.Want.Check(result)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

// The catalogue's scripts run in process, on reused states and without the fields that they never name.
// Weighing may give a failure the grace, and a message where it had none, but changes nothing else.
func TestArgoCDCasesPassInProcess(t *testing.T) {
	set, ran := rules.NewSet(nil, nil), 0
	for _, c := range loadCases(t, argocd.Embedded) {
		if rule := set.For(c.Object.GroupKind()); rule.Origin == "argo-cd" && c.Object.Member("status").Type != gjson.Null {
			result, err := rule.Evaluator.Evaluate(c.Object)
			if result.DegradedAfter != "" {
				result.Status = health.Degraded
			}
			if *c.Want.Message == "" {
				result.Message = ""
			}
			ran++
			if err != nil || c.Want.Check(result) != nil {
				t.Errorf("%s %s: got %+v: %v", c.File, c.Name, result, err)
			}
		}
	}
	if ran < 600 {
		t.Errorf("only %d cases ran", ran)
	}
}

func TestArgoCDCasesPassInTheSandbox(t *testing.T) {
	outcomes, err := ruletest.Run(argocd.Embedded)
	if err != nil || len(outcomes) != 1048 {
		t.Fatalf("ran %d cases, want 1048: %v", len(outcomes), err)
	}
	for _, outcome := range outcomes {
		if outcome.Failure != nil {
			t.Errorf("%s %s: %v", outcome.File, outcome.Name, outcome.Failure)
		}
	}
}
