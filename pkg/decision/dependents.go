package decision

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/pkg/wording"
)

// A warning names this many dependents, and makes at most this many access reviews to find them.
const maxNamedDependents, maxDependentReviews = 3, 8

// DecideDeletion warns if the change's object is a Parent that is in use. It never denies.
func DecideDeletion(ctx context.Context, engine *gate.Engine, change *checks.Change, cluster Cluster) Decision {
	if cluster.Dependents == nil || engine.Exempts(change) {
		return Decision{}
	}
	subject := newSubject(engine, change, cluster.Access)
	reader := policy{Engine: engine}.reader(subject, cluster.Cached)
	// A kind that is not cached is left out: a warning is not worth a list of the cluster.
	dependents, _ := reader.Dependents(ctx, cluster.Dependents, engine.DependentKinds(), change.Object.Key)
	release := graph.HelmRelease(change.Object)
	dependents = slices.DeleteFunc(dependents, func(d graph.Dependent) bool {
		namespace, _ := graph.ReadNamespace(ctx, cluster.Cached, d.Namespace)
		return namespace.Deleting || release != "" && d.HelmRelease == release
	})
	if len(dependents) == 0 {
		return Decision{}
	}
	key := change.Object.Key
	before := graph.NewRecord(subject.Rule, change.Object, history.Options{Now: change.Now})
	return Decision{Findings: loss{engine, subject, checks.InUse, reader.Replacing(key, before), reader.Replacing(key, nil)}.findings(ctx, dependents)}
}

// warnOfDetached adds the warning about the dependents that an edit detaches.
func (d Decision) warnOfDetached(ctx context.Context, p policy, subject *checks.Subject, cluster Cluster) Decision {
	if subject.Old == nil || cluster.Dependents == nil {
		return d
	}
	key := subject.Object.Key
	among := p.KindsNaming(key.GroupKind())
	if len(among) == 0 || subject.Rule.Unchanged(subject.Old, subject.Object) {
		return d
	}
	reader := p.reader(subject, cluster.Cached)
	dependents, _ := reader.Dependents(ctx, cluster.Dependents, among, key)
	if len(dependents) == 0 {
		return d
	}
	seen := history.Options{Now: subject.Now}
	before, after := graph.NewRecord(subject.Rule, subject.Old, seen), graph.NewRecord(subject.Rule, subject.Object, seen)
	d.Findings = append(d.Findings, loss{p.Engine, subject, checks.Detaches, reader.Replacing(key, before), reader.Replacing(key, after)}.findings(ctx, dependents)...)
	slices.SortStableFunc(d.Findings, func(a, b Finding) int { return gate.Strictness(b.Action) - gate.Strictness(a.Action) })
	return d
}

// loss is a change to a Parent, and the cluster on either side of it.
type loss struct {
	engine        *gate.Engine
	subject       *checks.Subject
	reason        checks.Reason
	before, after graph.Graph
}

// findings returns one finding for all the dependents that lose their Parent, or none.
func (l loss) findings(ctx context.Context, dependents []graph.Dependent) []Finding {
	parent := l.subject.Object.Key
	f := Finding{Status: health.Missing, Action: v1alpha1.Audit}
	var named []string
	total := 0
	for _, dependent := range dependents {
		link, action := l.lostLink(ctx, dependent)
		if action == v1alpha1.Allow {
			continue
		}
		if action != v1alpha1.Audit {
			f.Action = v1alpha1.Warn
		}
		total++
		if len(named) == maxNamedDependents || total > maxDependentReviews {
			continue
		}
		// A review that fails hides the object.
		if allowed, _ := l.subject.May(ctx, "get", "", dependent.Key); allowed {
			name := dependent.String()
			if link.Part != "" && l.reason == checks.Detaches {
				name += " (uses " + link.Part + ")"
			}
			named = append(named, name)
		}
	}
	if total == 0 {
		return nil
	}
	f.Text, f.Public = wording.Dependents(l.reason, parent, total, named), wording.Dependents(l.reason, parent, total, nil)
	f.Result = &checks.Result{
		Assessment: graph.Assessment{Target: parent}, Reason: l.reason, Class: checks.Advisory,
		Link: rules.Link{Via: &rules.Reference{}}, Summary: f.Public.Problem,
	}
	return []Finding{f}
}

// lostLink returns a link that the dependent loses, and what its gates do about a Missing prerequisite.
func (l loss) lostLink(ctx context.Context, dependent graph.Dependent) (rules.Link, v1alpha1.Action) {
	for _, link := range dependent.Through {
		if dependent.Deleting || !l.before.Detached(ctx, l.after, dependent.Key, link) {
			continue
		}
		if action := l.missingAction(ctx, dependent.Record, link); action != v1alpha1.Allow {
			return link, action
		}
	}
	return rules.Link{}, v1alpha1.Allow
}

// missingAction returns the strictest among the gates that judge a link of a dependent.
func (l loss) missingAction(ctx context.Context, dependent *graph.Record, link rules.Link) v1alpha1.Action {
	action := v1alpha1.Allow
	if l.engine.NeverGates(dependent.Key) {
		return action
	}
	namespace, _ := graph.ReadNamespace(ctx, l.before.Source, dependent.Namespace)
	judgesLink := func(check checks.Check) bool {
		references, isReferences := check.(checks.References)
		return isReferences && references.Includes(link.Via)
	}
	for _, g := range l.engine.Gates.AppendMatching(nil, gate.Candidate{Key: dependent.Key, Labels: dependent.Labels, NamespaceLabels: namespace.Labels}) {
		stricter := gate.Strictness(g.Spec.Actions.Missing) > gate.Strictness(action)
		if stricter && !g.Exempts(l.subject.User) && slices.ContainsFunc(l.engine.Checks(g, l.engine.Rules.For(dependent.GroupKind())), judgesLink) {
			action = g.Spec.Actions.Missing
		}
	}
	return action
}
