package gate

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/rules"
)

// NeverGated holds for healthgate's own kinds, which may be what needs the repair, and for those that
// no webhook is ever sent.
func NeverGated(group string) bool {
	return group == v1alpha1.Group || group == "admissionregistration.k8s.io"
}

// Sends says whether the API server is asked to send the changes of a kind. A custom resource that
// no gate names and that has no references is sent only while its CRD is unhealthy.
func (e *Engine) Sends(kind schema.GroupKind, crdUnhealthy bool) bool {
	return e.sends(kind, e.Rules.HasReferences(kind), crdUnhealthy)
}

func (e *Engine) sends(kind schema.GroupKind, hasReferences, crdUnhealthy bool) bool {
	// Files may hold team gates alone. The chart's gates, which name no kinds, are then assumed.
	assumed := e.Kinds.Incomplete && !e.Gates.hasClusterGates()
	switch {
	case NeverGated(kind.Group):
		return false
	case e.Gates.names(kind):
		return true
	case hasReferences:
		return assumed || e.Gates.names(schema.GroupKind{})
	}
	return crdUnhealthy && (assumed || e.Gates.judgesCRDs)
}

// GatedKinds returns the installed kinds whose every change a gate is asked about.
func (e *Engine) GatedKinds(g *Gate) (gated []*kinds.Info) {
	for _, info := range e.Kinds.All() {
		named := slices.ContainsFunc(g.Spec.Match.Kinds, func(kind v1alpha1.GroupKind) bool { return kind.Schema() == info.GroupKind })
		byDefault := len(g.Spec.Match.Kinds) == 0 && e.Rules.HasReferences(info.GroupKind)
		if (named || byDefault) && (g.Namespace == "" || info.Namespaced) && e.Sends(info.GroupKind, false) {
			gated = append(gated, info)
		}
	}
	return gated
}

var onlyCRD = []checks.Check{checks.References(graph.ViaConversion.Name + "," + graph.ViaCRD.Name)}

// Checks returns what a gate that matches an object asks of it. Of a custom resource that is gated
// only because it is one, that is its CRD at most. Of a kind with only opt-in references, it is those.
func (e *Engine) Checks(g *Gate, rule *rules.Rule) []checks.Check {
	gatedAsCustomResource := len(g.Spec.Match.Kinds) == 0 && !rule.HasReferences()
	switch {
	case gatedAsCustomResource && g.judgesCRDs:
		return onlyCRD
	case gatedAsCustomResource, g.Namespace != "" && !e.sends(rule.Kind, rule.HasReferences(), false):
		return nil
	case len(g.Spec.Match.Kinds) == 0 && !rule.GatedByDefault():
		return g.references
	}
	return g.Checks
}
