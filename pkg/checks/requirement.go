package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/fielderror"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// The ways in which a Healthy object falls short of a requirement.
const (
	NotHealthyLongEnough Reason = "NotHealthyLongEnough"
	DifferentImages      Reason = "DifferentImages"
)

// maxNameBytes keeps a computed name from filling memory and the URL of a read.
const maxNameBytes = 1024

var viaRequirement = &rules.Reference{Reference: v1alpha1.Reference{Name: "requires", Role: v1alpha1.Parent}}

// Requirement checks one entry of a gate's requires: an object, or a selection of them.
type Requirement struct {
	spec     v1alpha1.Requirement
	name     *expression.Expression
	selector *graph.Selector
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
	if spec.MinHealthy != nil {
		_, err = intstr.GetScaledValueFromIntOrPercent(spec.MinHealthy, 1, true)
		problems.Add(path.Child("minHealthy"), err)
	}
	if gateNamespace != "" && spec.Namespace != "" && spec.Namespace != gateNamespace {
		problems.Add(path.Child("namespace"), errors.New("a HealthGate requires only within its own namespace"))
	}
	return q, problems
}

// Needs implements Check.
func (q *Requirement) Needs([]*rules.Rule) Needs {
	return Needs{Named: []schema.GroupKind{q.spec.Schema()}}
}

// ReadsObject says whether the target depends on more than the changed object's key.
func (q *Requirement) ReadsObject() bool { return q.name != nil }

// Target returns what the requirement names for a change. A selection has no name.
func (q *Requirement) Target(subject *Subject) (object.Key, error) {
	key := subject.Kinds.Scope(object.NewKey(q.spec.Schema(), cmp.Or(q.spec.Namespace, subject.Object.Namespace), q.spec.Name))
	switch {
	case q.err != nil:
		return key, q.err
	case q.gateNamespace != "" && key.Namespace == "":
		return key, fmt.Errorf("a HealthGate cannot require the cluster-scoped kind %s", q.spec.Kind)
	case q.name == nil:
		return key, nil
	}
	var err error
	key.Name, err = q.name.Text(subject.Variables(), subject.Budget(q.gateNamespace))
	if err == nil && key.Name == "" {
		err = errors.New("it gave no name")
	} else if len(key.Name) > maxNameBytes {
		key.Name, err = "", fmt.Errorf("it gave a name of more than %d bytes", maxNameBytes)
	}
	if err != nil {
		return key, fmt.Errorf("nameExpression: %w", err)
	}
	return key, nil
}

// Evaluate implements Check.
func (q *Requirement) Evaluate(ctx context.Context, subject *Subject, reader graph.Graph) []Result {
	target, err := q.Target(subject)
	switch {
	case err != nil:
		return []Result{q.about(target).Failed(err)}
	case q.selector != nil:
		return q.evaluateSelection(ctx, subject, reader, target)
	case target == subject.Object.Key:
		return nil
	}
	assessment, err := reader.Assess(ctx, subject.Object.Key, rules.Link{Via: viaRequirement, Target: target})
	if result := q.judge(subject, assessment, err); !result.Met() || subject.Survey {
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

// judge says how one object falls short, if it does. It is Unknown where that cannot be told.
func (q *Requirement) judge(subject *Subject, assessment graph.Assessment, err error) Result {
	result := q.about(assessment.Target).With(assessment, err)
	if result.Status != health.Healthy {
		return result
	}
	unknown := func(why string) Result {
		result.Reason, result.State = Unhealthy, health.State{Status: health.Unknown, Message: why}
		return result
	}
	if q.spec.SameImages {
		running := result.Record.Images
		if len(subject.Images()) == 0 || len(running) == 0 {
			return unknown("sameImages needs a pod template on both sides")
		}
		absent := slices.DeleteFunc(slices.Clone(subject.Images()), func(image string) bool { return slices.Contains(running, image) })
		if len(absent) > 0 {
			result.Reason, result.Shortfall, result.Detail = DifferentImages, "does not run "+strings.Join(absent, ", "), "it runs "+strings.Join(running, ", ")
			result.Asked = strings.Join(absent, ",")
			return result
		}
	}
	switch age := subject.Now.Sub(result.Since); {
	case q.healthyFor() == 0:
	case result.Since.IsZero():
		return unknown("it does not say since when it is Healthy")
	case age < q.healthyFor():
		result.Reason, result.Asked, result.Shortfall = NotHealthyLongEnough, q.healthyFor().String(), SoakShortfall(age, q.healthyFor())
	}
	return result
}

// SoakShortfall ends a sentence about an object that has yet to be Healthy for long enough.
func SoakShortfall(age, required time.Duration) string {
	return "is Healthy for " + display.Age(age) + " of the " + display.Duration(required) + " required"
}
