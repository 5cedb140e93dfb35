// Package gate compiles gates, and finds those that match a change.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/fielderror"
	"github.com/healthgate/healthgate/pkg/freeze"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
)

// Gate is a compiled ClusterHealthGate or HealthGate.
type Gate struct {
	object.Key
	UID  string
	Spec v1alpha1.GateSpec
	// Checks are what the gate asks of the objects that it matches.
	Checks []checks.Check
	// Err is why the gate does not compile, or is over budget. Such a gate warns at most.
	Err error

	// source is the JSON of the stored spec.
	source              string
	usage               usage
	namespaces, objects labels.Selector
	conditions          []condition
	judgesCRDs          bool
	// references holds that one of Checks, if the gate has it.
	references []checks.Check
}

type condition struct {
	name       string
	expression *expression.Expression
}

// Parse compiles the gate that an object holds.
func Parse(obj *object.Object) *Gate {
	var document struct {
		Spec v1alpha1.GateSpec `json:"spec"`
	}
	err := obj.Decode(&document)
	g := Compile(obj.Key, document.Spec)
	g.UID, g.source, g.usage = obj.UID, obj.Member("spec").Raw, usageOf(obj)
	if err != nil {
		g.Err, g.objects = err, labels.Nothing()
	}
	return g
}

// Default is the gate that the plugin assumes where there is none.
func Default() *Gate {
	return Compile(object.NewKey(v1alpha1.ClusterHealthGateKind, "", "default"), v1alpha1.GateSpec{})
}

// Compile prepares a gate. All of its problems are reported together, in Err.
func Compile(key object.Key, spec v1alpha1.GateSpec) *Gate {
	g := &Gate{Key: key, Spec: spec, judgesCRDs: checks.ReferencesOf(spec).Includes(graph.ViaCRD)}
	var problems fielderror.List
	path := field.NewPath("spec")
	g.namespaces = compileSelector(spec.Match.NamespaceSelector, path.Child("match", "namespaceSelector"), &problems)
	g.objects = compileSelector(spec.Match.ObjectSelector, path.Child("match", "objectSelector"), &problems)
	for i, source := range spec.Match.Conditions {
		compiled, err := checks.Scope.Compile(source.Expression, expression.Bool)
		problems.Add(path.Child("match", "conditions").Index(i).Child("expression"), err)
		g.conditions = append(g.conditions, condition{source.Name, compiled})
	}
	g.Checks = checks.Compile(checks.Source{GateSpec: spec, Namespace: key.Namespace, Gate: key, Path: path}, &problems)
	if references := checks.ReferencesOf(spec); references != "" {
		g.references = []checks.Check{references}
	}
	g.Spec.Actions.Degraded = cmp.Or(g.Spec.Actions.Degraded, v1alpha1.Deny)
	for _, action := range g.actions() {
		*action = cmp.Or(*action, v1alpha1.Warn)
		if Strictness(*action) < 0 {
			problems.Add(path.Child("actions"), fmt.Errorf("%q is not Deny, Warn, Audit or Allow", *action))
			*action = v1alpha1.Warn
		}
	}
	g.Err = problems.Err()
	return g
}

// compileSelector returns nil for no selector, and one that selects nothing for a malformed one.
func compileSelector(source *metav1.LabelSelector, path *field.Path, problems *fielderror.List) labels.Selector {
	if source == nil {
		return nil
	}
	selector, err := graph.NewSelector(source)
	problems.Add(path, err)
	return selector.Selector
}

// FreezeAt returns the freeze that holds at a moment, or else the next, or nil.
func (g *Gate) FreezeAt(now time.Time) *freeze.Window {
	for _, check := range g.Checks {
		if freezes, isFreezes := check.(*checks.Freezes); isFreezes {
			return freezes.At(now)
		}
	}
	return nil
}

// Compare orders gates by name, with cluster gates first.
func Compare(a, b *Gate) int { return a.Compare(b.Key) }

// Label is how messages and metrics name the gate.
func (g *Gate) Label() string {
	if g.Namespace == "" {
		return g.Name
	}
	return g.Namespace + "/" + g.Name
}

// Exempts says whether the gate lets a requester pass.
func (g *Gate) Exempts(user checks.User) bool { return exempts(g.Spec.Exempt, user) }

func exempts(exempt v1alpha1.Exempt, user checks.User) bool {
	return slices.Contains(exempt.Users, user.Name) ||
		slices.ContainsFunc(exempt.Groups, func(group string) bool { return slices.Contains(user.Groups, group) })
}

// MeetsConditions evaluates the gate's CEL. A condition that is false outweighs one that fails.
func (g *Gate) MeetsConditions(change *checks.Change) (meets bool, failure error) {
	for _, c := range g.conditions {
		if c.expression == nil {
			continue
		}
		holds, err := c.expression.Bool(change.Variables(), change.Budget(g.Namespace))
		if err != nil {
			if !errors.Is(failure, expression.ErrTooCostly) {
				failure = fmt.Errorf("its condition %q failed: %w", c.name, err)
			}
		} else if !holds {
			return false, nil
		}
	}
	return true, failure
}
