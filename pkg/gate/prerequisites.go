package gate

import (
	"context"
	"fmt"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Prerequisite is one thing that an object relies on, healthy or not.
type Prerequisite struct {
	// Assessment has a target without a name for a selection, and is Unknown if it could not be made.
	graph.Assessment
	Link rules.Link
	// Subject names the target, and Problem is the sentence of a finding about it, if it is not met.
	Subject, Problem string
	// Gate is set for a gate's requirement.
	Gate *Gate
	// Shortfall says how a strict requirement is not met, where the state does not.
	Shortfall string
	// Members are those of a selection that do not count.
	Members graph.Selection
	// Action is what the strictest gate does about it now, on a change that leaves the references as they are.
	Action v1alpha1.Action
	// Enforced says that a gate could deny the change, were the prerequisite in a bad enough state.
	Enforced bool
}

// Met says whether there is nothing to report.
func (p Prerequisite) Met() bool { return p.Fine() && p.Shortfall == "" }

// Prerequisites lists an object's references, gated or not, and then what the gates require of it.
// The source must be the truth, and nothing is hidden.
func (e *Engine) Prerequisites(ctx context.Context, change *Change, source graph.Source) (all []Prerequisite) {
	r := e.newReview(change, Cluster{Cached: source})
	if r.Object.Group != v1alpha1.Group && !e.exemptNamespace(r.Object.Namespace) {
		// Without the namespace, the gates that select by it are left out.
		_ = r.match(ctx)
	}
	r.gates = slices.DeleteFunc(r.gates, func(g *Gate) bool {
		meets, _ := g.meetsConditions(change)
		return !meets
	})
	seen := map[suspectKey]bool{}
	for link := range r.cached.Links(r.Object) {
		key := suspectKey{link.Via, link.Target, link.Part, link.Port}
		if seen[key] && link.Err == nil || r.isSelf(link.Target) {
			continue
		}
		seen[key] = true
		assessment, err := r.cached.Assess(ctx, r.Object.Key, link)
		all = append(all, r.prerequisite(ctx, &suspect{link: link}, outcome{Assessment: assessment, err: err}))
	}
	for _, g := range r.gates {
		for _, q := range g.requirements {
			s := &suspect{link: rules.Link{Via: viaRequirement}, requirement: q, gate: g}
			for _, o := range r.requirementOutcomes(ctx, s) {
				all = append(all, r.prerequisite(ctx, s, o))
			}
		}
	}
	return all
}

// requirementOutcomes has an outcome for a requirement that is met, too.
func (r *review) requirementOutcomes(ctx context.Context, s *suspect) []outcome {
	q := s.requirement
	if r.reach(s.gate, r.rule) != everything {
		return nil
	}
	if outcomes := r.check(ctx, r.cached, q); len(outcomes) > 0 {
		return outcomes
	}
	// check has just made these same reads without an error.
	target, _ := r.target(q, r.Object.Key, r.Change)
	met := outcome{Assessment: graph.Assessment{Target: target}}
	switch {
	case target == r.Object.Key:
		return nil
	case q.selector == nil:
		met.Assessment, _ = r.cached.Assess(ctx, r.Object.Key, rules.Link{Via: viaRequirement, Target: target})
	default:
		members, _, _ := r.cached.Select(ctx, graph.Query{Kind: q.Schema(), Namespace: target.Namespace, Selector: q.selector})
		met.State = health.State{Status: health.Healthy, Message: fmt.Sprintf("%d of %d are Healthy", members.Healthy(0, r.Now), len(members))}
	}
	return []outcome{met}
}

func (r *review) prerequisite(ctx context.Context, s *suspect, o outcome) Prerequisite {
	p := Prerequisite{Assessment: o.Assessment, Link: s.link, Subject: Clean(s.subject(o)), Gate: s.gate, Action: v1alpha1.Allow}
	if q := s.requirement; q != nil && q.selector != nil && o.Target.Name == "" {
		p.Subject = Clean(q.selection(o.Target.Namespace))
	}
	if o.err != nil {
		p.State = health.State{Status: health.Unknown, Message: o.err.Error()}
	}
	if short := o.shortfall; short != nil && short.quorum {
		p.Message, p.Members = short.text, short.members
	} else if short != nil {
		p.Shortfall = short.text
	}
	if !p.Met() {
		d := draft{r.judge(ctx, s, o), s, o}
		d.Status = p.Status
		r.describe(ctx, &d)
		p.Action, p.Problem = d.Action, d.Text.Problem
		anyChange := slices.ContainsFunc(d.Gates, func(g *Gate) bool { return g.Spec.OnUpdate != v1alpha1.NewReferences })
		if p.Action == v1alpha1.Deny && (!anyChange || s.link.Via.Role == v1alpha1.Backend) {
			p.Action = v1alpha1.Warn
		}
	}
	p.Enforced = slices.ContainsFunc(r.gates, func(g *Gate) bool {
		return g.CanDeny() && r.judges(g, s) && r.plainExcuse(g, s, o) == ""
	})
	return p
}
