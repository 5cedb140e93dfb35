package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
)

// maxReadPastDenial bounds the suspects that are read live once one is known to deny. What is left
// of the request's reads and time goes to the excuses, each of which holds if it cannot be checked.
const maxReadPastDenial = 32

var errPastDenial = fmt.Errorf("the limit is %d more references once one would deny", maxReadPastDenial)

// How much a suspect needs a live read.
const (
	settled = iota
	wouldCallMissing
	unwatched
	wouldDenyAsMissing
	wouldDeny
)

func (r *review) urgency(s *suspect) (urgency int) {
	for _, o := range s.outcomes {
		missing := o.Status == health.Missing
		switch {
		case errors.Is(o.err, graph.ErrNotWatched):
			urgency = max(urgency, unwatched)
		case o.err != nil:
		case !slices.ContainsFunc(r.gates, func(g *Gate) bool { return r.mayDeny(g, s, o) }):
			if missing {
				urgency = max(urgency, wouldCallMissing)
			}
		case missing:
			urgency = max(urgency, wouldDenyAsMissing)
		default:
			return wouldDeny
		}
	}
	return urgency
}

func (r *review) mayDeny(g *Gate, s *suspect, o outcome) bool {
	return r.judges(g, s) && r.action(g, o) == v1alpha1.Deny && r.plainExcuse(g, s, o) == ""
}

// confirm reads live what must not rest on the cache, the most urgent first.
func (r *review) confirm(ctx context.Context) {
	var first, rest []*suspect
	for _, s := range r.suspects {
		if !r.probes(s.link) && r.urgency(s) == wouldDeny {
			first = append(first, s)
		} else {
			rest = append(rest, s)
		}
	}
	r.reassessAll(ctx, first)
	r.reassessAll(ctx, slices.DeleteFunc(rest, func(s *suspect) bool { return r.probes(s.link) && (r.passOver(s) || r.conceal(ctx, s)) }))
}

func (r *review) reassessAll(ctx context.Context, suspects []*suspect) {
	if !r.confirms {
		return
	}
	type urgent struct {
		*suspect
		urgency int
	}
	var queue []urgent
	for _, s := range suspects {
		if urgency := r.urgency(s); urgency > settled {
			queue = append(queue, urgent{s, urgency})
		}
	}
	slices.SortStableFunc(queue, func(a, b urgent) int { return cmp.Compare(b.urgency, a.urgency) })
	for _, s := range queue {
		if r.passOver(s.suspect) {
			continue
		}
		if s.urgency >= wouldDenyAsMissing && !r.denies {
			r.prefetchGates(ctx, s.suspect)
		}
		r.reassess(ctx, s.suspect)
		r.denies = r.denies || r.urgency(s.suspect) >= wouldDenyAsMissing
	}
}

// passOver leaves a suspect unchecked if enough have been read past a denial.
func (r *review) passOver(s *suspect) bool {
	if !r.denies {
		return false
	}
	if r.sinceDenial++; r.sinceDenial <= maxReadPastDenial {
		return false
	}
	s.outcomes = []outcome{{Assessment: graph.Assessment{Target: s.outcomes[0].Target}, err: errPastDenial}}
	return true
}

func (r *review) reassess(ctx context.Context, s *suspect) {
	if s.requirement != nil {
		s.outcomes = r.check(ctx, r.live, s.requirement)
		return
	}
	assessment, err := r.live.Assess(ctx, r.Object.Key, s.link)
	s.outcomes[0] = outcome{Assessment: assessment, err: err}
}
