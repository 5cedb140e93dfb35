package gate

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// MaxSuspects bounds the references of one object that are looked into because they are not plainly
// Healthy. Those that would deny have as many again to themselves, so that junk cannot crowd them
// out. An HTTPRoute can name 288.
const MaxSuspects = 1000

// review is the work on one change.
type review struct {
	*Engine
	*Change
	access Access
	// cached reads the index alone, live never does, and layered reads live what the index lacks.
	cached, layered, live graph.Graph
	layers                graph.Layered
	confirms              bool
	namespaceSource       graph.Source
	// doubt, if set, is why nothing may be denied.
	doubt string

	rule      *rules.Rule
	namespace *graph.Record
	gates     []*Gate
	suspects  []*suspect
	seen      map[suspectKey]bool
	// reserved counts the suspects kept past MaxSuspects, and dropped those that were not.
	reserved, dropped int
	// denies says that a live read has borne out a denial, and sinceDenial counts the suspects read since.
	denies      bool
	sinceDenial int
	memo        memo
	usualGates  [4]*Gate
}

// suspect is a reference or a requirement that the cache does not show to be fine.
type suspect struct {
	link rules.Link
	// requirement and gate are set together.
	requirement *requirement
	gate        *Gate
	outcomes    []outcome
	// concealed says that the requester may learn nothing of the target, not even that it exists.
	concealed bool
}

type suspectKey struct {
	via    *rules.Reference
	target object.Key
	part   string
	port   int32
}

// outcome is one thing that is wrong.
type outcome struct {
	graph.Assessment
	// err is why it could not be checked.
	err error
	// shortfall is set where a strict requirement is not met.
	shortfall *shortfall
	// includesSelf says that the changed object is among a selection's members that fall short.
	includesSelf bool
}

var reviews = sync.Pool{New: func() any { return &review{} }}

// release lets the next change reuse the review. A Decision shares no memory with it.
func (r *review) release() {
	*r = review{}
	reviews.Put(r)
}

func (e *Engine) newReview(change *Change, cluster Cluster) *review {
	r := reviews.Get().(*review)
	r.Engine, r.Change, r.access, r.confirms = e, change, cluster.Access, cluster.Live != nil
	r.cached = graph.Graph{Rules: e.Rules, Kinds: e.Kinds, Source: cluster.Cached, Now: change.Now}
	r.layered, r.live = r.cached, r.cached
	if r.confirms {
		r.layers = graph.Layered{Cached: cluster.Cached, Live: cluster.Live}
		r.layered.Source, r.live.Source = &r.layers, cluster.Live
	}
	r.rule, r.namespaceSource = e.Rules.For(change.Object.GroupKind()), r.layered.Source
	return r
}

func (r *review) decide(ctx context.Context) Decision {
	unread := r.match(ctx)
	if len(r.gates) > 0 {
		r.screenLinks(ctx)
		r.screenRequirements(ctx)
	}
	if unread == nil && len(r.suspects) == 0 || r.Old != nil && r.rule.Unchanged(r.Old, r.Object) {
		return Decision{}
	}
	r.applyConditions()
	r.confirm(ctx)
	decision := r.conclude(ctx)
	if unread != nil {
		decision.addUnchecked(r.Object.Key, nil, "gates that select by namespace were not applied: "+unread.Error())
	}
	if r.dropped > 0 && len(r.gates) > 0 {
		decision.addUnchecked(r.Object.Key, r.gates[0], fmt.Sprintf("%d references were not checked: the limit is %d that are not Healthy", r.dropped, MaxSuspects))
	}
	return decision
}

// match finds the gates, short of their conditions. The error is why the namespace is unknown.
func (r *review) match(ctx context.Context) (unread error) {
	r.namespace, unread = readNamespace(ctx, r.namespaceSource, r.Object.Namespace)
	if r.confirms && unread == nil && r.Object.Namespace != "" && r.namespace.Name == "" {
		// A namespace and its first objects are applied together, and race the watch.
		r.namespace, unread = readNamespace(ctx, r.live.Source, r.Object.Namespace)
	}
	of := subject{key: r.Object.Key, labels: r.Object.Labels, namespace: r.namespace.Labels}
	if r.Old != nil {
		of.isUpdate, of.oldLabels = true, r.Old.Labels
	}
	r.gates = slices.DeleteFunc(r.Gates.appendMatching(r.usualGates[:0], of), func(g *Gate) bool {
		return exempts(g.Spec.Exempt, &r.User) || unread != nil && g.namespaces != nil || r.reach(g, r.rule) == nothing
	})
	return unread
}

// judges says whether a gate that matches has a say on a suspect.
func (r *review) judges(g *Gate, s *suspect) bool {
	if s.gate != nil {
		return g == s.gate
	}
	return g.Judges(s.link.Via.Name) && (s.link.Via == graph.ViaCRD || r.reach(g, r.rule) == everything)
}

var viaBrokenRule = &rules.Reference{}

func (r *review) screenLinks(ctx context.Context) {
	if r.rule.Broken != nil {
		r.screenLink(ctx, rules.Link{Via: viaBrokenRule, Err: r.rule.Broken})
	}
	for link := range r.cached.Links(r.Object) {
		r.screenLink(ctx, link)
	}
}

func (r *review) screenLink(ctx context.Context, link rules.Link) {
	s := suspect{link: link}
	if !slices.ContainsFunc(r.gates, func(g *Gate) bool { return r.judges(g, &s) }) || r.isSelf(link.Target) {
		return
	}
	assessment, err := r.cached.Assess(ctx, r.Object.Key, link)
	if err == nil && assessment.Fine() && !r.probes(link) {
		return
	}
	key := suspectKey{link.Via, link.Target, link.Part, link.Port}
	if r.seen[key] && (link.Err == nil || link.Via != graph.ViaDependsOn) {
		return
	}
	s.outcomes = []outcome{{Assessment: assessment, err: err}}
	if len(r.suspects)-r.reserved >= MaxSuspects {
		// A probe is never favoured: whether it was kept would tell how its target is doing.
		if r.reserved >= MaxSuspects || r.probes(link) || r.urgency(&s) < wouldDeny {
			r.dropped++
			return
		}
		r.reserved++
	}
	if r.seen == nil {
		r.seen = map[suspectKey]bool{}
	}
	r.seen[key], r.suspects = true, append(r.suspects, new(s))
}

func (r *review) isSelf(key object.Key) bool {
	return key.Name == r.Object.Name && r.Kinds.Scope(key) == r.Object.Key
}

func (r *review) probes(link rules.Link) bool {
	return r.access != nil && r.cached.Probes(link, r.Object.Namespace)
}

func (r *review) screenRequirements(ctx context.Context) {
	var suspects []*suspect
	for _, g := range r.gates {
		for _, requirement := range g.requirements {
			if r.reach(g, r.rule) != everything {
				break
			}
			if outcomes := r.check(ctx, r.cached, requirement); len(outcomes) > 0 {
				suspects = append(suspects, &suspect{link: rules.Link{Via: viaRequirement}, requirement: requirement, gate: g, outcomes: outcomes})
			}
		}
	}
	if len(suspects) > 0 {
		// They go first, so that nothing in the object can use up the live reads before them.
		r.suspects = append(suspects, r.suspects...)
	}
}

// applyConditions runs the CEL of the gates that have something to say, and drops those it rules out.
func (r *review) applyConditions() {
	r.gates = slices.DeleteFunc(r.gates, func(g *Gate) bool {
		if !slices.ContainsFunc(r.suspects, func(s *suspect) bool { return r.judges(g, s) }) {
			return true
		}
		meets, failure := g.meetsConditions(r.Change)
		if failure != nil {
			r.memo.excuseGate(g, failure.Error())
		}
		return !meets
	})
	r.suspects = slices.DeleteFunc(r.suspects, func(s *suspect) bool {
		return !slices.ContainsFunc(r.gates, func(g *Gate) bool { return r.judges(g, s) })
	})
}

// state returns the outcome's state as a gate sees it.
func (r *review) state(g *Gate, o outcome) health.State {
	state := o.State
	if age := r.Now.Sub(state.Since); state.Status == health.Degraded && g.Spec.DegradedFor.Duration > 0 && age < g.Spec.DegradedFor.Duration {
		state.Status, state.Serving = health.Progressing, false
	}
	return state
}

// action returns what a gate would do about an outcome, before any excuse.
func (r *review) action(g *Gate, o outcome) v1alpha1.Action {
	switch {
	case o.err != nil:
		return g.uncheckedAction()
	case o.shortfall != nil && o.Status != health.Unknown:
		return g.Spec.Actions.Degraded
	}
	return g.action(r.state(g, o))
}
