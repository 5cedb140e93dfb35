package state

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

// CheckFields refuses a gate, a rule or a signal with a misspelt field, as the API server does. Without the
// field it would give other answers.
func CheckFields(obj *object.Object) error {
	spec := obj.Member("spec")
	if obj.Group != v1alpha1.Group || !spec.IsObject() {
		return nil
	}
	var into any = &v1alpha1.GateSpec{}
	switch obj.GroupKind() {
	case v1alpha1.HealthRuleKind:
		into = &v1alpha1.RuleSpec{}
	case v1alpha1.HealthSignalKind:
		into = &v1alpha1.SignalSpec{}
	}
	err := json.Unmarshal([]byte(spec.Raw), into, json.RejectUnknownMembers(true))
	if fault, ok := errors.AsType[*json.SemanticError](err); ok && errors.Is(err, json.ErrUnknownName) {
		return fmt.Errorf("%s has no field spec%s", obj.Kind, strings.ReplaceAll(string(fault.JSONPointer), "/", "."))
	}
	return nil
}
