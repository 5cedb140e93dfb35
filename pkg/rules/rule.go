// Package rules holds what is known of each kind: how to judge it, what it relies on and what it
// provides. Built-in rules and users' rules are the same document, read by the same code.
package rules

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// Rule is all that is known of one kind, after users' rules have been laid over the built-in one.
type Rule struct {
	Kind schema.GroupKind
	// Origin names what judges the kind: "HealthRule/NAME", "built-in", "argo-cd" or "generic".
	Origin string
	// Revision changes whenever what the rule says of an object may.
	Revision string
	// Evaluator gives the script's own result, without the adjustments that Judge makes.
	Evaluator health.Evaluator
	// References lists the entries that find the kind's prerequisites.
	References []*Reference
	// Broken is why a user's rule for the kind's references cannot be used, if that is so.
	Broken error

	fields
	hasReferences, gatedByDefault bool
	// referencePaths holds the path of each of References, in their order.
	referencePaths *object.Paths
	// unimportant is what a change may touch and pass silently; routing adds the backends.
	unimportant, routing *object.Paths
}

// fields are those that a higher layer replaces whole.
type fields struct {
	ignoreChanges []object.Path
	provides      *provides
	controllers   *controllers
	podTemplate   *object.Paths
	templatePath  object.Path
	templateFrom  *object.Paths
	podSelector   *object.Paths
	// Revisions is nil for a kind that keeps no past pod templates.
	Revisions *Revisions
}

type provides struct {
	kind      schema.GroupKind
	namePaths []*object.Paths
	nameLabel string
}

// Judge returns the verdict on an object of the rule's kind.
func (r *Rule) Judge(obj *object.Object) health.Verdict {
	return r.JudgeKnowing(obj, health.Known{})
}

// JudgeKnowing is Judge for an object that has been seen before.
func (r *Rule) JudgeKnowing(obj *object.Object, known health.Known) health.Verdict {
	return health.Judge(r.Evaluator, obj, r.unimportant, known)
}

// SpecDigest returns a hash that stays the same over the updates for which Unchanged holds.
func (r *Rule) SpecDigest(obj *object.Object) string { return object.Digest(obj.JSON, r.unimportant) }

// HasUserRule says whether a HealthRule has been laid over what healthgate ships.
func (r *Rule) HasUserRule() bool { return r.Revision != "" }

// HasReferences says whether the rule names prerequisites, or would if it compiled.
func (r *Rule) HasReferences() bool { return r.hasReferences || r.HasController() || r.Broken != nil }

// GatedByDefault says whether all that a gate without kinds asks applies to the kind. That takes a
// reference that is not opt-in.
func (r *Rule) GatedByDefault() bool { return r.gatedByDefault || r.Broken != nil }

// Unchanged says whether an update touches only metadata, status and the rule's ignoreChanges.
func (r *Rule) Unchanged(old, changed *object.Object) bool {
	return object.Comparison{Ignore: r.unimportant}.Equal(old.JSON, changed.JSON)
}

// Provided returns the object that borrows obj's health, if there is one.
func (r *Rule) Provided(obj *object.Object) (key object.Key, found bool) {
	if r.provides == nil {
		return key, false
	}
	name := ""
	if r.provides.nameLabel != "" {
		name = obj.Labels.Get(r.provides.nameLabel)
	}
	for _, path := range r.provides.namePaths {
		name = path.First(obj).Str
		if name != "" {
			break
		}
	}
	return object.NewKey(r.provides.kind, obj.Namespace, name), name != ""
}

// ProvidesLabel returns the label that holds the name of the provided object, or "".
func (r *Rule) ProvidesLabel() string {
	if r.provides == nil {
		return ""
	}
	return r.provides.nameLabel
}
