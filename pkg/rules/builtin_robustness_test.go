package rules_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/pkg/rules/ruletest"
)

// variation is a case whose object a test may edit, and then judge again.
type variation struct {
	ruletest.Case
	tree map[string]any
	rule *rules.Rule
}

func eachVariation(t *testing.T, test func(*testing.T, variation)) {
	t.Helper()
	set := rules.NewSet(nil, nil)
	for _, c := range loadCases(t, os.DirFS("builtin")) {
		t.Run(path.Join(path.Dir(c.File), c.Name), func(t *testing.T) {
			if c.Err != nil {
				t.Fatal(c.Err)
			}
			v := variation{Case: c, rule: set.For(c.Object.GroupKind())}
			if err := json.Unmarshal([]byte(c.Object.JSON), &v.tree); err != nil {
				t.Fatal(err)
			}
			test(t, v)
		})
	}
}

func (v variation) evaluate(t *testing.T) health.Result {
	t.Helper()
	text, err := json.Marshal(v.tree)
	if err != nil {
		t.Fatal(err)
	}
	obj, err := object.Parse(string(text))
	if err != nil {
		t.Fatal(err)
	}
	result, err := v.rule.Evaluator.Evaluate(obj)
	if err != nil {
		t.Fatalf("%v\non %s", err, text)
	}
	return result
}

// eachField visits every field below a value, in a fixed order.
func eachField(value any, visit func(parent map[string]any, name string)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			eachField(item, visit)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			visit(value, name)
			eachField(value[name], visit)
		}
	}
}

func TestBuiltinCasesPassWithStatusListsShuffled(t *testing.T) {
	eachVariation(t, func(t *testing.T, v variation) {
		random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // Seeded, so that a failure repeats.
		for range 8 {
			eachField(v.tree["status"], func(parent map[string]any, name string) {
				if list, ok := parent[name].([]any); ok && slices.Contains([]string{"conditions", "listeners", "parents"}, name) {
					random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
				}
			})
			if err := v.Want.Check(v.evaluate(t)); err != nil {
				t.Fatalf("%v\non %v", err, v.tree)
			}
		}
	})
}

func TestBuiltinVerdictsNeedNoMessageOrGeneration(t *testing.T) {
	eachVariation(t, func(t *testing.T, v variation) {
		want := v.evaluate(t)
		eachField(v.tree["status"], func(parent map[string]any, _ string) { delete(parent, "message") })
		// Knative's own test of readiness compares the two generations.
		if v.rule.Kind.Group != "serving.knative.dev" {
			eachField(v.tree["metadata"], func(parent map[string]any, _ string) { delete(parent, "generation") })
		}
		got := v.evaluate(t)
		if got.Status != want.Status || got.Serving != want.Serving || got.DegradedAfter != want.DegradedAfter {
			t.Errorf("got %+v, want the verdict of %+v", got, want)
		}
	})
}

func TestBuiltinScriptsExplainThemselvesWithAnyFieldDropped(t *testing.T) {
	eachVariation(t, func(t *testing.T, v variation) {
		eachField(v.tree, func(parent map[string]any, name string) {
			if name == "apiVersion" || name == "kind" {
				return
			}
			value := parent[name]
			delete(parent, name)
			got := v.evaluate(t)
			parent[name] = value
			silent := got.Status != health.Healthy && got.Message == "" && v.rule.Origin != "argo-cd"
			// A signal without an answer is Unknown by design.
			unanswered := v.rule.Kind.Kind == "HealthSignal" && strings.Contains(got.Message, "poll")
			if got.Status == "" || got.Status == health.Unknown && !unanswered || silent {
				t.Errorf("without %q: %+v", name, got)
			}
		})
	})
}

func TestEveryBuiltinRuleHasCases(t *testing.T) {
	cases := loadCases(t, os.DirFS("builtin"))
	for _, document := range rules.Builtin() {
		target := document.Spec.Target
		// A rule without a script has its cases in test/cases.
		if document.Spec.Health != nil && !slices.ContainsFunc(cases, func(c ruletest.Case) bool { return c.Err == nil && rules.Matches(target, c.Object.GroupKind()) }) {
			t.Errorf("%s has no cases", target.Schema())
		}
	}
}
