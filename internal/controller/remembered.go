package controller

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// remembered says whose history the gates could use.
type remembered struct {
	// prerequisites holds the kinds that are watched because something may rely on them.
	prerequisites []*kinds.Info
	// denying holds, by kind and by the namespace of a HealthGate, the gates that could deny a change.
	denying map[history.Group][]*gate.Gate
	// required holds what requirements ask of a kind in a namespace, or in any for "".
	required map[history.Group]history.Use
	// gated holds the kinds whose rollbacks and replacements must be known.
	gated []*kinds.Info
	// dependents holds the kinds that any gate acts on.
	dependents []*kinds.Info
}

func (s *snapshot) remember() remembered {
	r := remembered{prerequisites: s.watched(), denying: map[history.Group][]*gate.Gate{}, required: map[history.Group]history.Use{}}
	for _, g := range s.Gates.All() {
		for _, requirement := range g.Spec.Requires {
			id := history.Group{Kind: requirement.Schema(), Namespace: g.Namespace}
			if g.Namespace == "" {
				id.Namespace = requirement.Namespace
			}
			use, ages := r.required[id], requirement.HealthyFor != nil
			r.required[id] = history.Use{Failures: true, Ages: use.Ages || ages, Soaks: use.Soaks || ages && requirement.SameImages}
		}
		for _, info := range s.GatedKinds(g) {
			if len(g.Spec.Match.Kinds) == 0 && len(g.Spec.References) == 0 && !s.Rules.For(info.GroupKind).GatedByDefault() {
				continue
			}
			if info.GroupKind != kinds.Secret && !slices.Contains(r.dependents, info) {
				r.dependents = append(r.dependents, info)
			}
			if !g.CanDeny() {
				continue
			}
			id := history.Group{Kind: info.GroupKind, Namespace: g.Namespace}
			r.denying[id] = append(r.denying[id], g)
			if info.GroupKind != kinds.Secret && !slices.Contains(r.gated, info) {
				r.gated = append(r.gated, info)
			}
		}
	}
	return r
}

// historyUses returns what the gates need of each group's history, or nil until that is known.
func (l *Loader) historyUses() func(history.Group) history.Use {
	current := l.current.Load()
	if current == nil || l.Ready() != nil {
		return nil
	}
	namespaces := l.Index.Watch(kinds.Namespace).Store()
	if namespaces == nil {
		return nil
	}
	return func(id history.Group) history.Use {
		var labels object.StringMap
		if namespace := namespaces.Get("", id.Namespace); namespace != nil {
			labels = namespace.Labels
		}
		r, anywhere := current.remembered, history.Group{Kind: id.Kind}
		selects := func(g *gate.Gate) bool { return g.SelectsNamespace(id.Namespace, labels) }
		here, all := r.required[id], r.required[anywhere]
		return history.Use{
			Failures: here.Failures || slices.ContainsFunc(r.prerequisites, func(info *kinds.Info) bool { return info.GroupKind == id.Kind }),
			Ages:     here.Ages || all.Ages, Soaks: here.Soaks || all.Soaks,
			Versions: !current.NeverGates(object.NewKey(id.Kind, id.Namespace, "")) &&
				(slices.ContainsFunc(r.denying[id], selects) || slices.ContainsFunc(r.denying[anywhere], selects)),
		}
	}
}

func (l *Loader) watches(kind schema.GroupKind) bool { return l.Index.Watch(kind) != nil }
