package gate

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// statusless holds the kinds that workloads name and that have no health but their existence.
var statusless = []schema.GroupKind{
	{Kind: "ConfigMap"}, {Kind: "ServiceAccount"}, {Group: "scheduling.k8s.io", Kind: "PriorityClass"}, {Group: "node.k8s.io", Kind: "RuntimeClass"},
}

// MetadataOnly says whether a kind's metadata is all that is read. A rule or a gate that targets it needs more.
func (e *Engine) MetadataOnly(kind schema.GroupKind) bool {
	if !slices.Contains(statusless, kind) || e.Rules.For(kind).HasUserRule() {
		return false
	}
	return !slices.ContainsFunc(e.Gates.All(), func(g *Gate) bool {
		return slices.ContainsFunc(g.Spec.Match.Kinds, func(matched v1alpha1.GroupKind) bool { return matched.Schema() == kind }) ||
			slices.ContainsFunc(g.Spec.Requires, func(required v1alpha1.Requirement) bool { return required.Schema() == kind })
	})
}
