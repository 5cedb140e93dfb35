package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/fielderror"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// maxNameBytes keeps a computed name from filling memory and the URL of a read.
const maxNameBytes = 1024

var viaRequirement = &rules.Reference{Reference: v1alpha1.Reference{Name: "requires", Role: v1alpha1.Parent}}

// Requirement checks one entry of a gate's requires: an object, or a selection of them.
type Requirement struct {
	spec            v1alpha1.Requirement
	name, namespace *expression.Expression
	part            *expression.Expression
	selector        *graph.Selector
	// gateNamespace is a HealthGate's. It confines the requirement to that namespace.
	gateNamespace string
	// err is why the requirement does not compile.
	err error
}

func compileRequirements(source Source, problems *fielderror.List) (all []Check) {
	for i, spec := range source.Requires {
		requirement, own := compileRequirement(spec, source.Namespace, source.Path.Child("requires").Index(i))
		requirement.err = own.Err()
		*problems = append(*problems, own...)
		all = append(all, requirement)
	}
	return all
}

func compileRequirement(spec v1alpha1.Requirement, gateNamespace string, path *field.Path) (q *Requirement, problems fielderror.List) {
	q = &Requirement{spec: spec, gateNamespace: gateNamespace}
	var err error
	given := 0
	if spec.Name != "" {
		given++
	}
	if spec.NameExpression != "" {
		given++
		q.name, err = Scope.Compile(spec.NameExpression, expression.String)
		problems.Add(path.Child("nameExpression"), err)
	}
	if spec.Selector != nil {
		given++
		q.selector, err = graph.NewSelector(spec.Selector)
		problems.Add(path.Child("selector"), err)
	}
	if given != 1 {
		problems.Add(path, errors.New("give exactly one of name, nameExpression and selector"))
	}
	if spec.NamespaceExpression != "" {
		q.namespace, err = Scope.Compile(spec.NamespaceExpression, expression.String)
		if gateNamespace != "" {
			err = errors.New("a HealthGate requires only within its own namespace")
		} else if spec.Namespace != "" {
			err = errors.New("give at most one of namespace and namespaceExpression")
		}
		problems.Add(path.Child("namespaceExpression"), err)
	}
	if spec.MinHealthy != nil {
		_, err = intstr.GetScaledValueFromIntOrPercent(spec.MinHealthy, 1, true)
		problems.Add(path.Child("minHealthy"), err)
	}
	if gateNamespace != "" && spec.Namespace != "" && spec.Namespace != gateNamespace {
		problems.Add(path.Child("namespace"), errors.New("a HealthGate requires only within its own namespace"))
	}
	q.compilePart(path, &problems)
	return q, problems
}

// Needs implements Check.
func (q *Requirement) Needs([]*rules.Rule) Needs {
	return Needs{Named: []schema.GroupKind{q.spec.Schema()}}
}

// IsSoak says whether the requirement is about the images that a change brings.
func (q *Requirement) IsSoak() bool { return q.spec.SameImages }

// ReadsObject says whether the target depends on more than the changed object's key.
func (q *Requirement) ReadsObject() bool { return q.part != nil || q.name != nil || q.namespace != nil }

// Target returns what the requirement names for a change. A selection has no name.
func (q *Requirement) Target(subject *Subject) (object.Key, error) {
	key := subject.Kinds.Scope(object.NewKey(q.spec.Schema(), cmp.Or(q.spec.Namespace, subject.Object.Namespace), q.spec.Name))
	switch {
	case q.err != nil:
		return key, q.err
	case q.gateNamespace != "" && key.Namespace == "" && !q.isSignal():
		return key, fmt.Errorf("a HealthGate cannot require the cluster-scoped kind %s", q.spec.Kind)
	}
	var err error
	if q.namespace != nil && key.Namespace != "" {
		key.Namespace, err = q.computeName(subject, q.namespace, "namespaceExpression")
	}
	if q.name != nil && err == nil {
		key.Name, err = q.computeName(subject, q.name, "nameExpression")
	}
	return key, err
}

func (q *Requirement) computeName(subject *Subject, computed *expression.Expression, fieldName string) (string, error) {
	name, err := computed.Text(subject.Variables(), subject.Budget(q.gateNamespace))
	if err == nil && name == "" {
		err = errors.New("it gave no name")
	} else if len(name) > maxNameBytes {
		err = fmt.Errorf("it gave a name of more than %d bytes", maxNameBytes)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", fieldName, err)
	}
	return name, nil
}

// Evaluate implements Check.
func (q *Requirement) Evaluate(ctx context.Context, subject *Subject, reader graph.Graph) []Result {
	target, err := q.Target(subject)
	switch {
	case err != nil:
		return []Result{q.about(target).Failed(err)}
	case q.promotesNothing(subject) && (!subject.Survey || q.selector != nil):
		return nil
	case q.selector != nil:
		return q.evaluateSelection(ctx, subject, reader, target)
	case target == subject.Object.Key:
		return nil
	}
	part, err := q.partName(subject)
	if err != nil {
		return []Result{q.about(target).Failed(err)}
	}
	assessment, err := reader.Assess(ctx, subject.Object.Key, rules.Link{Via: viaRequirement, Target: target, Selection: rules.Selection{Part: part}})
	if result := q.judge(subject, assessment, err); !result.Met() || subject.Survey {
		result.Link.Part, result.Asked = part, result.Asked+part
		return []Result{result}
	}
	return nil
}

// about returns a result about a target, with nothing found yet.
func (q *Requirement) about(target object.Key) Result {
	result := Result{Assessment: graph.Assessment{Target: target}, Check: q, Class: Required, Link: rules.Link{Via: viaRequirement}, Strict: q.strict()}
	if target.Name == "" {
		result.Label, result.Selection = "the requirement on "+q.spec.Kind+" objects", q.selection(target.Namespace)
		result.Asked = result.Selection
	}
	return result
}

func (q *Requirement) strict() bool {
	return q.spec.MinHealthy != nil || q.spec.HealthyFor != nil || q.spec.SameImages
}

func (q *Requirement) healthyFor() time.Duration {
	if q.spec.HealthyFor == nil {
		return 0
	}
	return q.spec.HealthyFor.Duration
}
