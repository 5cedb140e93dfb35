// Package checks holds the things that a gate asks of a change. A check reports what it finds. What
// is done about that is up to the gate and the exceptions.
package checks

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/fielderror"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Check is one thing that a gate asks. It must be comparable: gates that hold equal checks share one
// evaluation.
type Check interface {
	// Evaluate returns what is not met, and in a survey also what is. What it cannot tell is a
	// result too, with an Err.
	Evaluate(ctx context.Context, subject *Subject, reader graph.Graph) []Result
	// Needs returns what the check reads for objects that have these rules.
	Needs(gated []*rules.Rule) Needs
}

// Needs are the kinds that a check reads. healthgate watches them, and reports when it may not.
type Needs struct {
	// Named are the kinds that the gate itself names. It is not Ready without them.
	Named []schema.GroupKind
	// Referenced are the kinds that the gated objects may name.
	Referenced []schema.GroupKind
}

// Source is a gate, as its checks are compiled from it.
type Source struct {
	v1alpha1.GateSpec
	// Namespace is a HealthGate's, and "" for a ClusterHealthGate.
	Namespace string
	// Gate names the gate.
	Gate object.Key
	// Path is that of the spec, for errors.
	Path *field.Path
}

// compilers holds a function for each kind of check.
var compilers = []func(Source, *fielderror.List) []Check{
	compileFreezes,
	compileRequirements,
	compileReferences,
}

// Compile returns the checks that a gate asks for, and adds their problems to a list.
func Compile(source Source, problems *fielderror.List) (all []Check) {
	for _, compile := range compilers {
		all = append(all, compile(source, problems)...)
	}
	return all
}
