package decision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// maxReadPastDenial bounds the answers that are confirmed once one is known to deny. What is left of
// the request's reads and time goes to the exceptions, each of which lifts a denial if it cannot be checked.
const maxReadPastDenial = 32

var errPastDenial = fmt.Errorf("the limit is %d more references once one would deny", maxReadPastDenial)

// urgency is how much an answer needs a live read.
type urgency int

const (
	settled urgency = iota
	wouldCallMissing
	unwatched
	wouldDenyAsMissing
	wouldDeny
)

func (a answer) urgency(ctx context.Context, c *exceptions.Case) (most urgency) {
	for i := range a.results {
		result := &a.results[i]
		denies := slices.ContainsFunc(a.gates, func(g matchedGate) bool { return g.mayDeny(ctx, c, result) })
		switch missing := result.Status == health.Missing; {
		case errors.Is(result.Err, graph.ErrNotWatched):
			most = max(most, unwatched)
		case denies && missing:
			most = max(most, wouldDenyAsMissing)
		case denies:
			return wouldDeny
		case missing:
			most = max(most, wouldCallMissing)
		}
	}
	return most
}

// mayDeny says whether a gate would deny a result, as far as can be told without a read.
func (g matchedGate) mayDeny(ctx context.Context, c *exceptions.Case, result *checks.Result) bool {
	action, _ := g.Action(result, c.Now)
	return action == v1alpha1.Deny && exceptions.LiftWithoutReads(ctx, g.denial(c, result)).ID == ""
}

func (g matchedGate) denial(c *exceptions.Case, result *checks.Result) exceptions.Denial {
	return exceptions.Denial{Case: c, Result: result, Gate: g.Gate, GateErr: g.uncertain}
}

// confirm reads live what must not rest on the cache: what would be denied or called Missing, and
// what is not watched. It also hides the probes that the requester may not get.
func confirm(ctx context.Context, c *exceptions.Case, answers []answer, live graph.Source) []answer {
	reads := confirmation{Case: c, live: live}
	var first, hidden, rest []answer
	for _, a := range answers {
		if !a.results[0].Probe && a.urgency(ctx, c) == wouldDeny {
			first = append(first, a)
		} else {
			rest = append(rest, a)
		}
	}
	// Access reviews take time too, so what would deny is confirmed before them.
	first = reads.evaluateAgain(ctx, first)
	visible := rest[:0]
	for _, a := range rest {
		if replacement, hide := reads.hide(ctx, a.results[0]); hide {
			hidden = append(hidden, answer{a.question, []checks.Result{replacement}})
		} else {
			visible = append(visible, a)
		}
	}
	return slices.Concat(first, hidden, reads.evaluateAgain(ctx, visible))
}

// confirmation spends the live reads of one change.
type confirmation struct {
	*exceptions.Case
	live graph.Source
	// denied says that a live read has borne out a denial, and pastDenial counts the answers since.
	denied     bool
	pastDenial int
}

// spend says whether there is a read left for another answer.
func (r *confirmation) spend() bool {
	if r.denied {
		r.pastDenial++
	}
	return r.pastDenial <= maxReadPastDenial
}

// evaluateAgain returns the answers with the urgent ones read live, the most urgent first.
func (r *confirmation) evaluateAgain(ctx context.Context, answers []answer) []answer {
	if r.live == nil {
		return answers
	}
	type ranked struct {
		*answer
		urgency urgency
	}
	var queue []ranked
	for i, a := range answers {
		if urgency := a.urgency(ctx, r.Case); urgency > settled {
			queue = append(queue, ranked{&answers[i], urgency})
		}
	}
	slices.SortStableFunc(queue, func(a, b ranked) int { return cmp.Compare(b.urgency, a.urgency) })
	for _, next := range queue {
		if !r.spend() {
			next.results = []checks.Result{next.results[0].Failed(errPastDenial)}
			continue
		}
		if next.urgency >= wouldDenyAsMissing && !r.denied {
			r.prefetchPolicy(ctx, *next.answer)
		}
		next.results = next.check.Evaluate(ctx, r.Subject, r.Readers.Live)
		r.denied = r.denied || next.answer.urgency(ctx, r.Case) >= wouldDenyAsMissing
	}
	return answers
}

// prefetchPolicy starts the reads of confirmPolicy early, so that a denial waits for the API server once.
func (r *confirmation) prefetchPolicy(ctx context.Context, a answer) {
	source, canPrefetch := r.live.(graph.Prefetcher)
	if !canPrefetch {
		return
	}
	source.Prefetch(ctx, object.NewKey(kinds.Namespace, "", r.Object.Namespace))
	// The search for a cycle asks for the gates of the prerequisite's namespace.
	source.PrefetchList(ctx, gate.Versions(""))
	source.PrefetchList(ctx, gate.Versions(a.results[0].Target.Namespace))
}

// hide returns what stands in for a probe, whatever became of its target, unless the requester may get that.
func (r *confirmation) hide(ctx context.Context, result checks.Result) (replacement checks.Result, hide bool) {
	if !result.Probe || r.Access == nil || r.Kinds.Lookup(result.Target.GroupKind()) == nil {
		return result, false
	}
	if !r.spend() {
		return result.Failed(errPastDenial), true
	}
	allowed, err := r.May(ctx, "get", "", result.Target)
	// The requester's rights are all that this tells, so anyone may be shown it.
	replacement = checks.Result{
		Assessment: graph.Assessment{Target: result.Target, State: health.State{Status: health.Unknown, Message: "the requester may not get it"}},
		Reason:     checks.NotVisible, Check: result.Check, Class: result.Class, Link: result.Link,
	}
	if err != nil {
		return replacement.Failed(err), true
	}
	return replacement, !allowed
}
