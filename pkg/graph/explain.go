package graph

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

const (
	// maxExplainSteps and maxExplainDepth bound the prerequisites further down that are read to judge one.
	maxExplainSteps, maxExplainDepth = 64, 3
)

// walk is one descent from a prerequisite to its own.
type walk struct{ steps, depth int }

// Judge assesses a record as a whole, in the light of its providers and its own prerequisites.
func (g Graph) Judge(ctx context.Context, record *Record) (Assessment, error) {
	a := Assessment{Target: record.Key, Record: record}
	err := g.judge(ctx, &walk{}, &a)
	return a, err
}

func (g Graph) judge(ctx context.Context, w *walk, a *Assessment) error {
	a.State, a.Changed = a.Record.At(g.Now), a.Record.Changed
	g.acceptWaitingClaim(ctx, a)
	if a.Record.Provisional {
		if err := g.borrow(ctx, a); err != nil {
			return err
		}
	}
	return g.explain(ctx, w, a)
}

// explain adjusts a state by the prerequisites that may explain it. A failure gets the grace while a
// young one explains it, and a wait ends after the grace if all that it waits for has failed.
func (g Graph) explain(ctx context.Context, w *walk, a *Assessment) error {
	mayEase := !a.Final && (a.Status == health.Degraded || a.Status == health.Progressing && (!a.Waiting || a.ExplainedBy.Named()))
	grace := health.Grace
	if a.Outage {
		grace = health.OutageGrace
	}
	mayEnd := a.Status == health.Progressing && a.DegradedAt.IsZero() && a.ExplainedBy.Named() && !a.Since.IsZero() && g.Now.Sub(a.Since) >= grace
	if a.Record == nil || !mayEase && !mayEnd {
		return nil
	}
	found, err := g.readExplainers(ctx, w, *a)
	switch {
	case err != nil && a.Status == health.Degraded:
		return err
	case mayEase && found.young != nil && found.failed == nil:
		a.ease(found.young.Changed, found.young.Status == health.Healthy || found.young.Waiting)
	case mayEase && a.Transient && found.failed == nil && g.isYoung(a.Changed):
		a.ease(a.Changed, !a.ReportsError)
	case mayEnd && found.failed != nil && !found.pending && err == nil:
		a.Status, a.Serving, a.Waiting, a.Since = health.Degraded, found.failed.Serving, false, object.Later(a.Since, found.failed.Since)
	}
	return nil
}

// ease makes a failure a state on the way up from a change.
func (a *Assessment) ease(changed time.Time, waiting bool) {
	a.Status, a.Serving, a.Waiting, a.Changed = health.Progressing, false, waiting || a.Waiting, object.Later(a.Changed, changed)
}

func (g Graph) isYoung(changed time.Time) bool { return g.Now.Sub(changed) < health.Grace }

// explainers sums up the prerequisites that may explain a state.
type explainers struct {
	// young is the youngest that is on its way, and failed the mildest that is Degraded.
	young, failed *Assessment
	// pending says that one is neither Healthy nor Degraded.
	pending bool
}

func (g Graph) readExplainers(ctx context.Context, w *walk, effect Assessment) (found explainers, unread error) {
	if w.depth >= maxExplainDepth {
		return found, nil
	}
	w.depth++
	defer func() { w.depth-- }()
	for link := range g.ExplainingLinks(ctx, effect) {
		// What an annotation names elsewhere must not show through the object that carries it.
		// An opt-in reference must not change what a gate denies.
		if link.Via == ViaCRD || link.Via.OptIn || g.Probes(link, effect.Record.Namespace) {
			continue
		}
		w.steps++
		if w.steps > maxExplainSteps {
			return found, unread
		}
		cause, err := g.assess(ctx, w, effect.Record.Key, link)
		// A controller may report a prerequisite's absence for a moment after it has become Healthy.
		onItsWay := cause.Status == health.Progressing || cause.Status == health.Healthy && effect.ExplainedBy.Named()
		switch {
		case errors.Is(err, ErrNotWatched):
			// A denial is confirmed live, where this is read.
		case err != nil:
			_, failedRead := errors.AsType[*ReadError](err)
			if failedRead || errors.Is(err, ErrNoAnswer) {
				unread = err
			}
		case cause.Status == health.Degraded:
			if found.failed == nil || cause.Severity() < found.failed.Severity() {
				found.failed = new(cause)
			}
		case onItsWay && g.isYoung(cause.Changed) && (found.young == nil || cause.Changed.After(found.young.Changed)):
			found.young = new(cause)
		}
		found.pending = found.pending || cause.Status == health.Progressing
	}
	return found, unread
}

// ExplainingLinks yields those of the target's own links that bear on its state, and on the parts that
// the assessment is about.
func (g Graph) ExplainingLinks(ctx context.Context, effect Assessment) iter.Seq[rules.Link] {
	return func(yield func(rules.Link) bool) {
		if effect.ExplainedBy.None() {
			return
		}
		for link := range g.RecordLinks(effect.Record) {
			if effect.Explains(link) && !yield(link) {
				return
			}
		}
		if effect.ExplainedBy.Include(ViaWorkload.Name) {
			g.SelectedWorkloads(ctx, effect.Record)(yield)
		}
	}
}

// Explains says whether one of the target's own links may explain its state.
func (a Assessment) Explains(link rules.Link) bool {
	return a.ExplainedBy.Include(link.Via.Name) && a.Involves(link)
}

// SelectedWorkloads yields a link to each workload whose pods an object selects. A kind that could not
// be listed gives a link with an error.
func (g Graph) SelectedWorkloads(ctx context.Context, record *Record) iter.Seq[rules.Link] {
	return func(yield func(rules.Link) bool) {
		if record.PodSelector == "" {
			return
		}
		selector := ParseSelector(record.PodSelector)
		for _, kind := range g.Rules.Workloads() {
			if selector == nil || g.Kinds.Lookup(kind) == nil {
				continue
			}
			workloads, err := g.Source.List(ctx, Query{Kind: kind, Namespace: record.Namespace})
			if err != nil && !errors.Is(err, ErrForbidden) && !yield(rules.Link{Via: ViaWorkload, Err: err}) {
				return
			}
			for _, workload := range workloads {
				if workload.PodLabels != "" && selector.Matches(workload.PodLabels) && !yield(rules.Link{Via: ViaWorkload, Target: workload.Key}) {
					return
				}
			}
		}
	}
}
