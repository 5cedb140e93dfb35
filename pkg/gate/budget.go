package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

// ErrOverBudget is in the Err of a HealthGate that its namespace has no room for.
var ErrOverBudget = errors.New("over the namespace's budget")

// MaxSpecBytes is the budget for the specs of a namespace's HealthGates, as JSON.
const MaxSpecBytes = 256 << 10

// What a namespace has a budget for.
const (
	gateCount = iota
	specBytes
	requirementCount
	selectorTerms
	expressionCount
	expressionBytes
	budgetCount
)

var budgets = [budgetCount]struct {
	limit int
	of    string
}{
	gateCount:        {100, "HealthGates"},
	specBytes:        {MaxSpecBytes, "bytes of spec"},
	requirementCount: {256, "requirements"},
	selectorTerms:    {2000, "selector keys and values"},
	expressionCount:  {128, "CEL expressions"},
	expressionBytes:  {32 << 10, "bytes of CEL"},
}

// usage holds an amount for each budget.
type usage [budgetCount]int

func usageOf(obj *object.Object) usage {
	spec := obj.Member("spec")
	u := usage{gateCount: 1, specBytes: len(spec.Raw)}
	match := spec.Get("match")
	u.addSelector(match.Get("namespaceSelector"))
	u.addSelector(match.Get("objectSelector"))
	for _, condition := range match.Get("conditions").Array() {
		u.addExpression(condition.Get("expression"))
	}
	// A freeze is a check too, and so counts as a requirement.
	u[requirementCount] += int(spec.Get("freezes.#").Int())
	for _, requirement := range spec.Get("requires").Array() {
		u[requirementCount]++
		u.addSelector(requirement.Get("selector"))
		u.addExpression(requirement.Get("nameExpression"))
		u.addExpression(requirement.Get("namespaceExpression"))
	}
	return u
}

func (u *usage) addExpression(source gjson.Result) {
	if source.Str != "" {
		u[expressionCount]++
		u[expressionBytes] += len(source.Str)
	}
}

func (u *usage) addSelector(selector gjson.Result) {
	selector.Get("matchLabels").ForEach(func(_, _ gjson.Result) bool {
		u[selectorTerms] += 2
		return true
	})
	selector.Get("matchExpressions").ForEach(func(_, term gjson.Result) bool {
		u[selectorTerms] += 1 + int(term.Get("values.#").Int())
		return true
	})
}

func (u usage) plus(more usage) usage {
	for i := range u {
		u[i] += more[i]
	}
	return u
}

// overBudget holds the error of each budget. Thousands of gates may share one.
var overBudget = func() (errs [budgetCount]error) {
	for i, budget := range budgets {
		errs[i] = fmt.Errorf("%w of %d %s", ErrOverBudget, budget.limit, budget.of)
	}
	return errs
}()

// err names the first budget that is passed.
func (u usage) err() error {
	for i, budget := range budgets {
		if u[i] > budget.limit {
			return overBudget[i]
		}
	}
	return nil
}

// Claim is what a HealthGate asks of its namespace's budgets.
type Claim struct {
	object.Key
	created time.Time
	usage   usage
}

// ClaimOf measures a HealthGate, without compiling it.
func ClaimOf(obj *object.Object) Claim { return Claim{obj.Key, obj.Created(), usageOf(obj)} }

// compareAge puts the oldest first, and last those that have yet to be created.
func compareAge(a, b Claim) int {
	order := a.created.Compare(b.created)
	if a.created.IsZero() || b.created.IsZero() {
		order = -order
	}
	return cmp.Or(order, cmp.Compare(a.Name, b.Name))
}

// OverBudget gives each namespace's budgets to its oldest HealthGates, and returns those that do not
// fit in what is left. They have an Err, match nothing and use no budget.
func OverBudget(claims []Claim) map[object.Key]*Gate {
	used, over := map[string]usage{}, map[object.Key]*Gate{}
	for _, claim := range slices.SortedFunc(slices.Values(claims), compareAge) {
		total := used[claim.Namespace].plus(claim.usage)
		if err := total.err(); err != nil {
			over[claim.Key] = leftOut(claim.Key, err)
		} else {
			used[claim.Namespace] = total
		}
	}
	return over
}

func leftOut(key object.Key, err error) *Gate {
	return &Gate{Key: key, Err: err, objects: labels.Nothing()}
}

// IsOverBudget says whether the gate is a HealthGate that its namespace has no room for.
func (g *Gate) IsOverBudget() bool { return errors.Is(g.Err, ErrOverBudget) }

// maxQuickBytes is the CEL that compiles in a few milliseconds, whatever it says.
const maxQuickBytes = 512

// SlowToCompile says whether a HealthGate has more CEL than a request should wait for.
func SlowToCompile(obj *object.Object) bool {
	return obj.Namespace != "" && usageOf(obj)[expressionBytes] > maxQuickBytes
}

// CheckBudget returns an error if a HealthGate does not fit beside the others that are in effect in
// its namespace. A nil engine has no others.
func (e *Engine) CheckBudget(obj *object.Object) error {
	if obj.Kind != v1alpha1.HealthGateKind.Kind {
		return nil
	}
	total := usageOf(obj)
	if e != nil {
		for _, g := range e.Gates.all {
			if g.Namespace == obj.Namespace && g.Name != obj.Name {
				total = total.plus(g.usage)
			}
		}
	}
	return total.err()
}
