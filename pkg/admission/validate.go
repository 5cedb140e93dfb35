package admission

import (
	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Validate refuses a gate or a rule that does not compile, and a HealthGate that its namespace has no
// room for. One that got in anyway can still have its metadata changed, and be deleted. The engine may be nil.
func Validate(engine *gate.Engine, review *Review) Response {
	obj := review.Object
	if obj.Deleting() || review.Old != nil && review.Old.Member("spec").Raw == obj.Member("spec").Raw {
		return Allow()
	}
	if err := engine.CheckBudget(obj); err != nil {
		return Deny(display.Clean(obj.String() + " is " + err.Error()))
	}
	var err error
	switch obj.GroupKind() {
	case v1alpha1.ClusterHealthGateKind, v1alpha1.HealthGateKind:
		err = gate.Parse(obj).Err
	case v1alpha1.HealthRuleKind:
		var rule v1alpha1.HealthRule
		err = obj.Decode(&rule)
		if err == nil {
			err = rules.Validate(rule.Spec)
		}
	}
	if err != nil {
		return Deny(display.Clean(obj.String() + " does not compile: " + err.Error()))
	}
	return Allow()
}
