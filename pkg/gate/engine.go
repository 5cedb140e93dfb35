package gate

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Engine is a cluster's configuration at one moment. It never changes.
type Engine struct {
	Rules        *rules.Set
	Kinds        *kinds.Table
	Gates        *Set
	Installation v1alpha1.Installation
}

// Decide says what the gates make of a change.
//
// It first reads the cache alone, which settles nearly every change. Whatever would be denied or
// called Missing is then read live, and so are the namespace and the gates behind a denial.
func (e *Engine) Decide(ctx context.Context, change *Change, cluster Cluster) Decision {
	obj := change.Object
	// Gates and rules are never gated, since they may be what needs the repair.
	if obj.Deleting() || obj.Group == v1alpha1.Group || e.exemptNamespace(obj.Namespace) || exempts(e.Installation.Exempt, &change.User) {
		return Decision{}
	}
	r := e.newReview(change, cluster)
	defer r.release()
	decision := r.decide(ctx)
	if cluster.Live == nil || decision.Action() != v1alpha1.Deny {
		return decision
	}
	gates, outdated, err := r.rereadGates(ctx, decision)
	if err == nil && !outdated {
		return decision
	}
	fresh := *e
	fresh.Gates = gates
	r = fresh.newReview(change, cluster)
	r.namespaceSource = cluster.Live
	if err != nil {
		r.doubt = "the gate could not be read again: " + err.Error()
	}
	return r.decide(ctx)
}

func (e *Engine) exemptNamespace(name string) bool {
	return name == metav1.NamespaceSystem || name != "" && name == e.Installation.Namespace
}

// prefetchGates starts the reads of rereadGates early, so that a denial waits for the API server once.
func (r *review) prefetchGates(ctx context.Context, s *suspect) {
	source, can := r.live.Source.(graph.Prefetcher)
	if !can {
		return
	}
	source.Prefetch(ctx, object.NewKey(kinds.Namespace, "", r.Object.Namespace))
	for _, g := range r.gates {
		if r.mayDeny(g, s, s.outcomes[0]) {
			source.Prefetch(ctx, g.Key)
		}
	}
}

// rereadGates returns the gates with those behind a denial as they are now, and whether they or the
// namespace differ from the cache.
func (r *review) rereadGates(ctx context.Context, decision Decision) (gates *Set, outdated bool, err error) {
	gates = r.Gates
	for _, g := range decision.denyingGates() {
		record, err := r.live.Source.Get(ctx, g.Key)
		switch {
		case err != nil:
			return gates, true, err
		case record == nil:
			gates, outdated = gates.replace(g.Key, nil), true
		case record.Object.UID != g.UID || record.Object.Generation != g.Generation:
			gates, outdated = gates.replace(g.Key, Parse(record.Object)), true
		}
	}
	namespace, err := readNamespace(ctx, r.live.Source, r.Object.Namespace)
	return gates, outdated || namespace.Labels != r.namespace.Labels || namespace.Annotations != r.namespace.Annotations, err
}

var noNamespace = &graph.Record{}

// readNamespace never returns nil. A namespace that is not there has the one label that all have.
func readNamespace(ctx context.Context, source graph.Source, name string) (*graph.Record, error) {
	if name == "" {
		return noNamespace, nil
	}
	record, err := source.Get(ctx, object.NewKey(kinds.Namespace, "", name))
	if record == nil {
		record = &graph.Record{Labels: object.StringMap("").With(object.NamespaceNameLabel, name)}
	}
	return record, err
}

// Sends says whether the API server is asked to send every change of a kind. Other custom resources
// are sent only while their CRD is unwell.
func (e *Engine) Sends(kind schema.GroupKind) bool {
	if e.Gates.names(kind) {
		return true
	}
	// With team gates alone, which happens only in files, the default kinds stand in.
	teamsOnly := !slices.ContainsFunc(e.Gates.all[:min(1, len(e.Gates.all))], func(g *Gate) bool { return g.Namespace == "" })
	return (e.Gates.names(schema.GroupKind{}) || teamsOnly && e.Kinds.Incomplete) && e.Rules.For(kind).HasReferences()
}

// GatedKinds returns the installed kinds on which a gate acts.
func (e *Engine) GatedKinds(g *Gate) (gated []*kinds.Info) {
	for _, info := range e.Kinds.All() {
		named := slices.ContainsFunc(g.Spec.Match.Kinds, func(kind v1alpha1.GroupKind) bool { return kind.Schema() == info.GroupKind })
		byDefault := len(g.Spec.Match.Kinds) == 0 && e.Rules.HasReferences(info.GroupKind)
		if (named || byDefault) && (g.Namespace == "" || info.Namespaced && e.Sends(info.GroupKind)) {
			gated = append(gated, info)
		}
	}
	return gated
}

// reach says how much of an object's prerequisites a matching gate judges.
type reach int

const (
	nothing reach = iota
	// onlyCRD is for a custom resource that is gated only because it is one.
	onlyCRD
	everything
)

func (e *Engine) reach(g *Gate, rule *rules.Rule) reach {
	switch {
	case len(g.Spec.Match.Kinds) == 0 && !rule.HasReferences():
		return onlyCRD
	case g.Namespace != "" && !e.Sends(rule.Kind):
		return nothing
	}
	return everything
}
