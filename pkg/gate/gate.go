// Package gate makes the decision: a change and the gates in, findings out. It does no I/O of its
// own, and reads the cluster through the interfaces of Cluster.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// Gate is a compiled ClusterHealthGate or HealthGate.
type Gate struct {
	object.Key
	UID        string
	Generation int64
	Spec       v1alpha1.GateSpec
	// Err is why the gate does not compile. Such a gate warns at most.
	Err error

	namespaces, objects labels.Selector
	conditions          []condition
	requirements        []*requirement
}

type condition struct {
	name       string
	expression *expression.Expression
}

var changeScope = expression.NewScope("object", "oldObject", "request")

// Parse compiles the gate that an object holds.
func Parse(obj *object.Object) *Gate {
	var document struct {
		Spec v1alpha1.GateSpec `json:"spec"`
	}
	err := obj.Decode(&document)
	g := Compile(obj.Clone(), document.Spec)
	g.UID, g.Generation = strings.Clone(obj.UID), obj.Generation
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
	g := &Gate{Key: key, Spec: spec}
	var c compiler
	g.namespaces = c.selector("spec.match.namespaceSelector", spec.Match.NamespaceSelector)
	g.objects = c.selector("spec.match.objectSelector", spec.Match.ObjectSelector)
	for i, source := range spec.Match.Conditions {
		compiled, err := changeScope.Compile(source.Expression, expression.Bool)
		c.note(fmt.Sprintf("spec.match.conditions[%d].expression", i), err)
		g.conditions = append(g.conditions, condition{source.Name, compiled})
	}
	for i, source := range spec.Requires {
		g.requirements = append(g.requirements, c.requirement(fmt.Sprintf("spec.requires[%d]", i), source, key.Namespace))
	}
	actions := &g.Spec.Actions
	actions.Degraded = cmp.Or(actions.Degraded, v1alpha1.Deny)
	for _, action := range []*v1alpha1.Action{&actions.Degraded, &actions.Impaired, &actions.Progressing, &actions.Suspended, &actions.Missing, &actions.Unknown} {
		if *action = cmp.Or(*action, v1alpha1.Warn); !slices.Contains(strictnessOrder, *action) {
			c.note("spec.actions", fmt.Errorf("%q is not Deny, Warn, Audit or Allow", *action))
			*action = v1alpha1.Warn
		}
	}
	if len(c.problems) > 0 {
		g.Err = errors.New(strings.Join(c.problems, "; "))
	}
	return g
}

type compiler struct{ problems []string }

func (c *compiler) note(field string, err error) {
	if err != nil {
		c.problems = append(c.problems, field+": "+err.Error())
	}
}

// selector returns nil for no selector, and one that selects nothing for a malformed one.
func (c *compiler) selector(field string, source *metav1.LabelSelector) labels.Selector {
	if source == nil {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(source)
	if c.note(field, err); err != nil {
		return labels.Nothing()
	}
	return selector
}

// Label is how messages and metrics name the gate.
func (g *Gate) Label() string {
	if g.Namespace == "" {
		return g.Name
	}
	return g.Namespace + "/" + g.Name
}

// Judges says whether the gate judges the references of a name.
func (g *Gate) Judges(reference string) bool {
	if g.Spec.References == nil {
		return len(g.requirements) == 0
	}
	return slices.Contains(g.Spec.References, "*") || slices.Contains(g.Spec.References, reference)
}

func exempts(exempt v1alpha1.Exempt, user *User) bool {
	return slices.Contains(exempt.Users, user.Name) ||
		slices.ContainsFunc(exempt.Groups, func(group string) bool { return slices.Contains(user.Groups, group) })
}

// meetsConditions evaluates the gate's CEL. One that is false outweighs one that fails.
func (g *Gate) meetsConditions(change *Change) (meets bool, failure error) {
	for _, c := range g.conditions {
		if c.expression == nil {
			continue
		}
		holds, err := c.expression.Bool(change.variable)
		if err != nil {
			failure = fmt.Errorf("its condition %q failed: %w", c.name, err)
		} else if !holds {
			return false, nil
		}
	}
	return true, failure
}

var strictnessOrder = []v1alpha1.Action{v1alpha1.Allow, v1alpha1.Audit, v1alpha1.Warn, v1alpha1.Deny}

func strictness(action v1alpha1.Action) int { return slices.Index(strictnessOrder, action) }

func (g *Gate) action(state health.State) v1alpha1.Action {
	switch actions := g.Spec.Actions; state.Status {
	case health.Degraded:
		if state.Serving {
			return actions.Impaired
		}
		return actions.Degraded
	case health.Progressing:
		return actions.Progressing
	case health.Suspended:
		return actions.Suspended
	case health.Missing:
		return actions.Missing
	case health.Unknown:
		return actions.Unknown
	default:
		return v1alpha1.Allow
	}
}

// loudest returns the strictness of the gate's strictest action.
func (g *Gate) loudest() int {
	a := g.Spec.Actions
	return max(strictness(a.Degraded), strictness(a.Impaired), strictness(a.Progressing), strictness(a.Suspended), strictness(a.Missing), strictness(a.Unknown))
}

// CanDeny says whether any of the gate's actions is Deny.
func (g *Gate) CanDeny() bool { return g.loudest() == strictness(v1alpha1.Deny) }

// uncheckedAction is a warning, unless the gate never says anything as loud.
func (g *Gate) uncheckedAction() v1alpha1.Action {
	return strictnessOrder[min(g.loudest(), strictness(v1alpha1.Warn))]
}
