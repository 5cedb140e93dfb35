package checks

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/fielderror"
)

func (q *Requirement) isSignal() bool { return q.spec.Schema() == v1alpha1.HealthSignalKind }

func (q *Requirement) compilePart(path *field.Path, problems *fielderror.List) {
	if q.gateNamespace != "" && q.isSignal() && q.spec.Selector != nil {
		problems.Add(path.Child("selector"), errors.New("a HealthGate requires a HealthSignal by name"))
	}
	var err error
	switch {
	case q.spec.PartExpression == "":
	case q.gateNamespace != "":
		err = errors.New("a HealthGate has none: of a HealthSignal, it sees the part named as its namespace")
	case q.spec.Selector != nil:
		err = errors.New("it cannot go with a selector")
	default:
		q.part, err = Scope.Compile(q.spec.PartExpression, expression.String)
	}
	problems.Add(path.Child("partExpression"), err)
}

// partName returns the part of the target that is required, or "" for all of it.
func (q *Requirement) partName(subject *Subject) (string, error) {
	if q.gateNamespace != "" && q.isSignal() {
		return q.gateNamespace, nil
	}
	if q.part == nil {
		return "", nil
	}
	name, err := q.part.Text(subject.Variables(), subject.Budget(q.gateNamespace))
	if err == nil && (name == "" || len(name) > maxNameBytes) {
		err = fmt.Errorf("it must give a name of 1 to %d bytes", maxNameBytes)
	}
	if err != nil {
		return "", fmt.Errorf("partExpression: %w", err)
	}
	return name, nil
}
