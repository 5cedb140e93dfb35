package gate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

func teamGate(t *testing.T, namespace string, second int, spec string) *object.Object {
	t.Helper()
	// The older a gate, the later its name.
	obj, err := object.Parse(fmt.Sprintf(`{"apiVersion":"healthgate.dev/v1alpha1","kind":"HealthGate","spec":%s,
		"metadata":{"namespace":%q,"name":"g%d","creationTimestamp":"2025-01-01T00:%02d:%02dZ"}}`, spec, namespace, 999-second, second/60, second%60))
	if err != nil {
		t.Fatal(err)
	}
	return obj
}

func TestTheOldestGatesGetEachBudget(t *testing.T) {
	list := func(item string, count int) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	for budget, c := range map[string]struct {
		spec string
		fit  int
	}{
		"100 HealthGates":               {`{}`, 100},
		"262144 bytes of spec":          {`{"exempt":{"users":["` + strings.Repeat("u", 100_000) + `"]}}`, 2},
		"256 requirements":              {`{"requires":` + list(`{"kind":"Service","name":"a"}`, 32) + `}`, 8},
		"2000 selector keys and values": {`{"match":{"objectSelector":{"matchExpressions":[{"key":"a","operator":"In","values":` + list(`"v"`, 499) + `}]}}}`, 4},
		"128 CEL expressions":           {`{"requires":` + list(`{"kind":"Service","nameExpression":"'a'"}`, 32) + `}`, 4},
		"32768 bytes of CEL":            {`{"match":{"conditions":[{"name":"a","expression":"true` + strings.Repeat(" ", 4092) + `"}]}}`, 8},
	} {
		youngest, neighbour := teamGate(t, "team", c.fit, c.spec), teamGate(t, "other", 500, c.spec)
		objects := []*object.Object{youngest, neighbour}
		for second := range c.fit {
			objects = append(objects, teamGate(t, "team", second, c.spec))
		}
		engine, _ := NewEngine(nil, v1alpha1.Installation{}, objects, nil)
		for _, obj := range objects {
			g, refusal := engine.Gates.find(obj.Key), engine.CheckBudget(obj)
			matches := slices.Contains(engine.Gates.AppendMatching(nil, Candidate{Key: obj.Key, Labels: `{"a":"v"}`}), g)
			if over := obj == youngest; (g.Err != nil) != over || (refusal != nil) != over || matches == over || over && !strings.HasSuffix(g.Err.Error(), budget) {
				t.Errorf("%s: %s has %v, is refused with %v, matches: %t", budget, obj.Key, g.Err, refusal, matches)
			}
		}
		if g := engine.WithStored(youngest).Gates.find(youngest.Key); !g.IsOverBudget() {
			t.Errorf("%s: reading the gate again got it in", budget)
		}
		engine, _ = NewEngine(nil, v1alpha1.Installation{}, objects[:len(objects)-1], engine)
		if g := engine.Gates.find(youngest.Key); g.Err != nil {
			t.Errorf("%s: with room, got %v", budget, g.Err)
		}
	}
}
