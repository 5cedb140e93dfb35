package controller

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/rules"
)

// needs gathers the installed kinds that something reads, each once.
type needs struct {
	*gate.Engine
	kinds []*kinds.Info
}

// add also adds the kinds from which this one borrows its health. Secrets are never read.
func (n *needs) add(kind schema.GroupKind) {
	for _, kind := range append([]schema.GroupKind{kind}, n.Rules.Providers(kind)...) {
		if info := n.Kinds.Lookup(kind); info != nil && kind != kinds.Secret && !slices.Contains(n.kinds, info) {
			n.kinds = append(n.kinds, info)
		}
	}
}

func (n *needs) addReference(reference v1alpha1.Reference) {
	n.add(schema.GroupKind{Group: reference.Defaults.Group, Kind: reference.Defaults.Kind})
	for _, kind := range reference.Kinds {
		n.add(kind.Schema())
	}
	if reference.NeedsGrant {
		n.add(kinds.ReferenceGrant)
	}
}

func (n *needs) addRequirements(g *gate.Gate) {
	for _, requirement := range g.Spec.Requires {
		n.add(requirement.Schema())
	}
}

// addReferences adds what a gate reads through the references of the kinds that it gates.
func (n *needs) addReferences(g *gate.Gate, gated []*kinds.Info) {
	for _, info := range gated {
		for _, reference := range n.Rules.For(info.GroupKind).References {
			if g.Judges(reference.Name) {
				n.addReference(reference.Reference)
			}
		}
	}
}

// addTarget adds the kind that a user's rule judges. Its script must not wait for a request to run.
func (n *needs) addTarget(spec v1alpha1.RuleSpec) {
	if !rules.IsWildcard(spec.Target) && (spec.Health != nil || spec.Provides != nil) {
		n.add(spec.Target.Schema())
	}
}

// watched returns the kinds that the index holds. A team's gate adds none: it reads the others live.
func (s *snapshot) watched() []*kinds.Info {
	n := needs{Engine: s.Engine}
	n.add(kinds.Namespace)
	for _, g := range s.clusterGates() {
		n.addRequirements(g)
		n.addReferences(g, s.GatedKinds(g))
	}
	for _, rule := range s.rules {
		n.addTarget(rule.Spec)
	}
	// The prerequisites of prerequisites name the cause of a failure.
	for i := 0; i < len(n.kinds); i++ { //nolint:intrange // The list grows meanwhile.
		for _, reference := range s.Rules.For(n.kinds[i].GroupKind).References {
			n.addReference(reference.Reference)
		}
	}
	return append(slices.DeleteFunc(n.kinds, func(info *kinds.Info) bool { return info.GroupKind == kinds.CRD }), cluster.CRDs)
}

func (s *snapshot) clusterGates() []*gate.Gate {
	return slices.DeleteFunc(slices.Clone(s.Gates.All()), func(g *gate.Gate) bool { return g.Namespace != "" })
}
