package gate

import (
	"cmp"
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
)

// draft is a finding before it is put into words.
type draft struct {
	Finding
	suspect *suspect
	outcome outcome
}

// conclude turns the suspects into findings: for each, the strictest action of any gate.
func (r *review) conclude(ctx context.Context) (d Decision) {
	drafts := make([]draft, 0, len(r.suspects))
	for _, s := range r.suspects {
		for _, o := range s.outcomes {
			if f := r.judge(ctx, s, o); len(f.Gates) > 0 {
				drafts = append(drafts, draft{f, s, o})
			}
		}
	}
	// Wording may ask what the requester can read, so the denials go first.
	slices.SortStableFunc(drafts, func(a, b draft) int { return compareFindings(a.Finding, b.Finding) })
	for _, next := range drafts {
		r.describe(ctx, &next)
		d.add(next.Finding)
	}
	slices.SortStableFunc(d.Findings, compareFindings)
	r.applyOverride(ctx, &d)
	return d
}

func compareFindings(a, b Finding) int {
	severity := func(f Finding) int { return health.State{Status: f.Status}.Severity() }
	return cmp.Or(cmp.Compare(strictness(b.Action), strictness(a.Action)), a.Target.Compare(b.Target),
		cmp.Compare(severity(b), severity(a)), cmp.Compare(a.Text.Problem, b.Text.Problem))
}

// add keeps a finding unless one that is at least as strict says the same.
func (d *Decision) add(f Finding) {
	i := slices.IndexFunc(d.Findings, func(earlier Finding) bool { return earlier.Text.Problem == f.Text.Problem })
	if i < 0 {
		d.Findings = append(d.Findings, f)
		return
	}
	if earlier := &d.Findings[i]; earlier.Action == f.Action {
		for _, g := range f.Gates {
			if !slices.Contains(earlier.Gates, g) {
				earlier.Gates = append(earlier.Gates, g)
			}
		}
	}
}

// judge asks each gate about an outcome. The finding has no gates if none minds.
func (r *review) judge(ctx context.Context, s *suspect, o outcome) Finding {
	f := Finding{Target: o.Target, Action: v1alpha1.Allow, Unchecked: o.err != nil}
	var readExcuse lazy[string]
	for _, g := range r.gates {
		if !r.judges(g, s) {
			continue
		}
		action, excuse := r.action(g, o), ""
		if action == v1alpha1.Deny {
			if excuse = r.plainExcuse(g, s, o); excuse == "" {
				excuse = readExcuse.get(func() string { return r.readExcuse(ctx, s, o) })
			}
			if excuse != "" {
				action = v1alpha1.Warn
			}
		}
		switch order := cmp.Compare(strictness(action), strictness(f.Action)); {
		case action == v1alpha1.Allow || order < 0:
		case order > 0:
			f.Action, f.Excuse, f.Gates, f.Status = action, excuse, []*Gate{g}, r.status(g, o)
		case excuse != "" && f.Excuse == "":
			// The gate that would have denied is the one worth naming.
			f.Excuse, f.Gates, f.Status = excuse, slices.Insert(f.Gates, 0, g), r.status(g, o)
		default:
			f.Gates = append(f.Gates, g)
		}
	}
	return f
}

func (r *review) status(g *Gate, o outcome) health.Status {
	switch {
	case o.err != nil:
		return health.Unknown
	case o.shortfall != nil:
		return o.Status
	}
	return r.state(g, o).Status
}
