package gate

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/rules"
)

// parents holds both ends of the Parent references of the gated kinds.
type parents struct {
	// gated holds all the kinds that may have a Parent, if only by an annotation.
	gated []*kinds.Info
	// namedBy holds, for each kind of Parent, the kinds whose rules name it.
	namedBy map[schema.GroupKind][]*kinds.Info
}

func (e *Engine) findParents() parents {
	found := parents{namedBy: map[schema.GroupKind][]*kinds.Info{}}
	for _, dependent := range e.Kinds.All() {
		if dependent.GroupKind == kinds.Secret || !e.Sends(dependent.GroupKind, false) {
			continue
		}
		found.gated = append(found.gated, dependent)
		references := e.Rules.For(dependent.GroupKind).References
		for _, parent := range e.Kinds.All() {
			names := func(via *rules.Reference) bool {
				byDefault := via.Defaults.Kind == parent.Kind && via.Defaults.Group == parent.Group
				return graph.IsParent(via) && (byDefault || via.Lists(parent.GroupKind))
			}
			// The request to delete a Secret holds its data.
			if parent.GroupKind != kinds.Secret && !NeverGated(parent.Group) && slices.ContainsFunc(references, names) {
				found.namedBy[parent.GroupKind] = append(found.namedBy[parent.GroupKind], dependent)
			}
		}
	}
	return found
}

// KindsNaming returns the gated kinds whose rules name a kind as a Parent.
func (e *Engine) KindsNaming(parent schema.GroupKind) []*kinds.Info {
	return e.parents().namedBy[parent]
}

// DependentKinds returns all the gated kinds. An annotation can give any of them a Parent.
func (e *Engine) DependentKinds() []*kinds.Info { return e.parents().gated }
