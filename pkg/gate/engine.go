package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Engine is a cluster's configuration at one moment. It never changes.
type Engine struct {
	Rules        *rules.Set
	Kinds        *kinds.Table
	Gates        *Set
	Installation v1alpha1.Installation
	// HealthRules are the users' rules from which Rules was built.
	HealthRules []v1alpha1.HealthRule

	storedVersions map[object.Key]string
	parents        func() parents
}

// NewEngine compiles the gates and rules among objects. What has not changed since previous, which
// may be nil, is not compiled again. The error names the rules that are left out because they do not
// fit their schema: the engine works without them. HealthGates that are known to be over budget
// may be given in place of their objects.
func NewEngine(table *kinds.Table, installation v1alpha1.Installation, objects []*object.Object, previous *Engine, overBudget ...*Gate) (*Engine, error) {
	e := &Engine{Kinds: table, Installation: installation, storedVersions: map[object.Key]string{}}
	e.parents = sync.OnceValue(e.findParents)
	if previous == nil {
		previous = &Engine{Gates: &Set{}}
	}
	var claims []Claim
	for _, obj := range objects {
		if obj.GroupKind() == v1alpha1.HealthGateKind {
			claims = append(claims, ClaimOf(obj))
		}
	}
	gates, over := slices.Clone(overBudget), OverBudget(claims)
	var problems []error
	for _, obj := range objects {
		switch obj.GroupKind() {
		case v1alpha1.ClusterHealthGateKind, v1alpha1.HealthGateKind:
			g := previous.Gates.find(obj.Key)
			if over[obj.Key] != nil {
				g = over[obj.Key]
			} else if g == nil || !g.CompiledFrom(obj) {
				g = Parse(obj)
			}
			gates = append(gates, g)
			e.storedVersions[obj.Key] = obj.ResourceVersion
		case v1alpha1.HealthRuleKind:
			var rule v1alpha1.HealthRule
			if err := obj.Decode(&rule); err != nil {
				problems = append(problems, fmt.Errorf("%s: %w", obj.Key, err))
			} else {
				e.HealthRules = append(e.HealthRules, rule)
			}
		}
	}
	e.Gates, e.Rules = NewSet(gates...), rules.NewSet(e.HealthRules, previous.Rules)
	return e, errors.Join(problems...)
}

// Versions returns the query for the versions of the gates in a namespace, or for "" of the cluster gates.
// It is one small read, however many gates there are and however large.
func Versions(namespace string) graph.Query {
	if namespace == "" {
		return graph.Query{Kind: v1alpha1.ClusterHealthGateKind, Metadata: true}
	}
	return graph.Query{Kind: v1alpha1.HealthGateKind, Namespace: namespace, Metadata: true}
}

// Knows says whether the engine has a gate in the version that is listed, or has no room for it anyway.
func (e *Engine) Knows(listed *graph.Record) bool {
	g := e.Gates.find(listed.Key)
	return g != nil && (g.IsOverBudget() || e.storedVersions[listed.Key] == listed.ResourceVersion)
}

// CompiledFrom says whether a stored gate still has the spec that g was compiled from.
// The generation would not tell: a changed CRD hides or shows fields of a stored object.
func (g *Gate) CompiledFrom(stored *object.Object) bool {
	return !g.IsOverBudget() && g.UID == stored.UID && g.source == stored.Member("spec").Raw
}

// WithStored returns an engine that has a gate as it is stored now. It is compiled only if it is within budget.
func (e *Engine) WithStored(stored *object.Object) *Engine {
	if err := e.CheckBudget(stored); err != nil {
		return e.WithGate(stored.Key, leftOut(stored.Key, err))
	}
	return e.WithGate(stored.Key, Parse(stored))
}

// WithGate returns an engine in which the gate with a key is replaced, or left out for nil.
func (e *Engine) WithGate(key object.Key, replacement *Gate) *Engine {
	gates := slices.DeleteFunc(slices.Clone(e.Gates.all), func(g *Gate) bool { return g.Key == key })
	if replacement != nil {
		gates = append(gates, replacement)
	}
	changed := *e
	changed.Gates = NewSet(gates...)
	return &changed
}

// Exempts says whether a change passes without a look at any gate.
func (e *Engine) Exempts(change *checks.Change) bool {
	return change.Object.Deleting() || e.NeverGates(change.Object.Key) || exempts(e.Installation.Exempt, change.User)
}

// NeverGates says whether no change to an object is gated, whoever makes it.
func (e *Engine) NeverGates(key object.Key) bool {
	return NeverGated(key.Group) || key.Namespace == metav1.NamespaceSystem || key.Namespace != "" && key.Namespace == e.Installation.Namespace
}

var errJustChanged = errors.New("the gate has just changed, and is not compiled yet")

// Reread returns an engine that has a gate as the API server has it now. That is e itself if the spec
// is the same, and with an error.
func (e *Engine) Reread(ctx context.Context, live graph.Source, key object.Key) (*Engine, error) {
	known := e.Gates.find(key)
	switch stored, err := live.Get(ctx, key); {
	case err != nil:
		return e, fmt.Errorf("the gate could not be read again: %w", err)
	case stored == nil:
		return e.WithGate(key, nil), nil
	case known != nil && known.CompiledFrom(stored.Object):
		return e, nil
	case SlowToCompile(stored.Object):
		return e, errJustChanged
	default:
		return e.WithStored(stored.Object), nil
	}
}
