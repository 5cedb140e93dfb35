// Package decision is the one evaluator of the webhook and the plugin: a change and the gates in,
// findings out. It does no I/O of its own, and reads the cluster through the interfaces of Cluster.
package decision

import (
	"context"

	"github.com/healthgate/healthgate/pkg/access"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/release"
)

// Cluster is what one decision reads.
type Cluster struct {
	// Cached answers at once, but may lag.
	Cached graph.Source
	// Live answers with what was true after the change was asked for. Where it is nil, Cached is
	// the truth: files, or the plugin's own reads.
	Live graph.Source
	// History may be nil.
	History history.Source
	// Access may be nil. The requester may then do everything.
	Access access.Reviewer
	// Dependents may be nil. Nothing is then said of what relies on the object.
	Dependents graph.DependentSource
	// Batch, if set, is the changes that are applied together with this one.
	Batch exceptions.Batch
	// Admission, if set, says whether the change is part of a Helm release that was admitted as a whole.
	Admission func(context.Context) (release.Admission, error)
}

// Decide says what the gates make of a change.
func Decide(ctx context.Context, engine *gate.Engine, change *checks.Change, cluster Cluster) Decision {
	if engine.Exempts(change) {
		return Decision{}
	}
	subject := newSubject(engine, change, cluster.Access)
	p := readPolicy(ctx, engine, change.Object.Namespace, cluster)
	p.resolveTemplates(ctx, subject, cluster)
	return decide(ctx, p, subject, cluster).warnOfDetached(ctx, p, subject, cluster)
}

func decide(ctx context.Context, p policy, subject *checks.Subject, cluster Cluster) Decision {
	// The cache alone settles nearly every change.
	answers := evaluate(ctx, subject, p.reader(subject, cluster.Cached), p.match(subject))
	if len(answers) == 0 && p.namespaceErr == nil || subject.Old != nil && subject.Rule.Unchanged(subject.Old, subject.Object) {
		return Decision{}
	}
	answers = applyConditions(subject.Change, withoutAwaited(cluster.Batch, answers))

	// No denial rests on the cache: not for its prerequisite, its gate or its namespace.
	c := p.newCase(subject, cluster)
	answers = confirm(ctx, c, answers, cluster.Live)
	current, answers := confirmPolicy(ctx, p, c, answers, cluster.Live)
	if current != p {
		return decide(ctx, current, subject, cluster)
	}

	rulings := withoutOwnObjects(ctx, c, applyExceptions(ctx, c, answers))
	return conclude(c, rulings, render(ctx, c, combine(subject, append(rulings, p.unmatched(subject)...))))
}

func newSubject(engine *gate.Engine, change *checks.Change, reviewer access.Reviewer) *checks.Subject {
	return &checks.Subject{Change: change, Rule: engine.Rules.For(change.Object.GroupKind()), Kinds: engine.Kinds, Access: reviewer}
}

func (p policy) reader(subject *checks.Subject, source graph.Source) graph.Graph {
	return graph.Graph{Rules: p.Rules, Kinds: p.Kinds, Source: source, Now: subject.Now}
}

func (p policy) newCase(subject *checks.Subject, cluster Cluster) *exceptions.Case {
	return &exceptions.Case{
		Subject: subject, Engine: p.Engine, Namespace: p.namespace, Readers: graph.NewReaders(p.reader(subject, cluster.Cached), cluster.Live),
		History: cluster.History, Batch: cluster.Batch, Admission: cluster.Admission,
	}
}
