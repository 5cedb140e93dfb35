package controller

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/rules"
)

// needs gathers the installed kinds that something reads, each once.
type needs struct {
	*gate.Engine
	kinds []*kinds.Info
}

// add also adds the kinds from which these borrow their health. Secrets are never read.
func (n *needs) add(read ...schema.GroupKind) {
	for _, named := range read {
		for _, kind := range append([]schema.GroupKind{named}, n.Rules.Providers(named)...) {
			if info := n.Kinds.Lookup(kind); info != nil && kind != kinds.Secret && !slices.Contains(n.kinds, info) {
				n.kinds = append(n.kinds, info)
			}
		}
	}
}

// gatedRules returns the rule of each kind that a gate acts on.
func (s *snapshot) gatedRules(g *gate.Gate) (gated []*rules.Rule) {
	for _, info := range s.GatedKinds(g) {
		gated = append(gated, s.Rules.For(info.GroupKind))
	}
	return gated
}

// needsOf returns what all of a gate's checks read.
func needsOf(g *gate.Gate, gated []*rules.Rule) (all checks.Needs) {
	for _, check := range g.Checks {
		own := check.Needs(gated)
		all.Named, all.Referenced = append(all.Named, own.Named...), append(all.Referenced, own.Referenced...)
	}
	return all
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
	// Every signal is watched, so that one that is Unknown alerts whichever gate requires it.
	n.add(kinds.Namespace, v1alpha1.HealthSignalKind)
	for _, g := range s.Gates.All() {
		if g.Namespace == "" {
			read := needsOf(g, s.gatedRules(g))
			n.add(slices.Concat(read.Named, read.Referenced)...)
		}
	}
	for _, rule := range s.HealthRules {
		n.addTarget(rule.Spec)
	}
	// The prerequisites of prerequisites name the cause of a failure.
	for i := 0; i < len(n.kinds); i++ { //nolint:intrange // The list grows meanwhile.
		rule := s.Rules.For(n.kinds[i].GroupKind)
		for _, reference := range rule.References {
			n.add(rules.KindsRead(reference.Reference)...)
		}
		if rule.SelectsPods() {
			n.add(s.Rules.Workloads()...)
		}
	}
	return append(slices.DeleteFunc(n.kinds, func(info *kinds.Info) bool { return info.GroupKind == kinds.CRD }), cluster.CRDs)
}
