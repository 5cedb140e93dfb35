package decision

import (
	"cmp"
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/health"
)

// applyExceptions returns a finding for each gate and each result that the gate minds.
func applyExceptions(ctx context.Context, c *exceptions.Case, answers []answer) (rulings []Finding) {
	// The chart has two gates, and each usually minds the same result.
	rulings = make([]Finding, 0, 2*len(answers))
	for _, a := range answers {
		for i := range a.results {
			for _, g := range a.gates {
				if ruling := g.rule(ctx, c, &a.results[i]); ruling.Action != v1alpha1.Allow {
					rulings = append(rulings, ruling)
				}
			}
		}
	}
	return rulings
}

func (g matchedGate) rule(ctx context.Context, c *exceptions.Case, result *checks.Result) Finding {
	f := Finding{Result: result, Gates: []*gate.Gate{g.Gate}, Unchecked: result.Err}
	f.Action, f.Status = g.Action(result, c.Now)
	if result.Forbidden != nil && g.CanDeny() && exceptions.LiftWithoutReads(ctx, g.denial(c, result)).ID == "" {
		// The prerequisite may well be in a state that the gate denies.
		f.Unchecked = result.Forbidden
	}
	if f.Action != v1alpha1.Deny {
		return f
	}
	outcome := exceptions.Lift(ctx, g.denial(c, result))
	f.Exception, f.Note, f.Unchecked = outcome.ID, outcome.Note, cmp.Or(outcome.Err, f.Unchecked)
	if outcome.ID != "" {
		f.Action = v1alpha1.Warn
	}
	return f
}

// combine keeps one finding of those that say the same, with the strictest action of any gate. It
// returns the strictest first.
func combine(subject *checks.Subject, rulings []Finding) (findings []Finding) {
	positions := map[checks.Identity]int{}
	for _, ruling := range rulings {
		identity := ruling.Identity()
		if i, seen := positions[identity]; seen {
			findings[i] = merge(findings[i], ruling)
		} else {
			positions[identity], findings = len(findings), append(findings, ruling)
		}
	}
	// What is said of the whole change leads the warnings, so that it is not the one left out of too many.
	leads := func(f Finding) int {
		if f.Target == subject.Object.Key {
			return 1
		}
		return 0
	}
	severity := func(f Finding) int { return health.State{Status: f.Status}.Severity() }
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(gate.Strictness(b.Action), gate.Strictness(a.Action)), cmp.Compare(leads(b), leads(a)),
			a.Target.Compare(b.Target), cmp.Compare(severity(b), severity(a)))
	})
	return findings
}

func merge(kept, other Finding) Finding {
	// Of two gates that warn, the one that would have denied is worth naming.
	order := cmp.Compare(gate.Strictness(other.Action), gate.Strictness(kept.Action))
	if order > 0 || order == 0 && kept.Exception == "" && other.Exception != "" {
		kept, other = other, kept
	}
	if order != 0 {
		return kept
	}
	kept.Unchecked = cmp.Or(kept.Unchecked, other.Unchecked)
	if kept.Action == v1alpha1.Deny {
		kept.Note = cmp.Or(kept.Note, other.Note)
	}
	for _, g := range other.Gates {
		if !slices.Contains(kept.Gates, g) {
			kept.Gates = append(kept.Gates, g)
		}
	}
	return kept
}

// conclude adds the override, if the change passes because of it.
func conclude(c *exceptions.Case, rulings, findings []Finding) Decision {
	d := Decision{Findings: findings}
	if d.Action() == v1alpha1.Deny {
		return d
	}
	d.Overridden = gatesOf(rulings, func(f Finding) bool { return f.Exception == exceptions.OverrideID && f.Unchecked == nil })
	if len(d.Overridden) > 0 {
		// The exception has just found it valid.
		d.Override, _ = c.FindOverride()
	}
	return d
}
