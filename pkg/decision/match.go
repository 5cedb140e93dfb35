package decision

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
)

// policy is what says which gates apply to a change.
type policy struct {
	*gate.Engine
	// namespace is the changed object's. It is never nil.
	namespace *graph.Record
	// namespaceErr is why its labels are not known.
	namespaceErr error
}

func readPolicy(ctx context.Context, engine *gate.Engine, namespace string, cluster Cluster) policy {
	record, err := graph.ReadNamespace(ctx, cluster.Cached, namespace)
	if cluster.Live != nil && namespace != "" && record.Name == "" {
		// A namespace and its first objects are applied together, and race the watch.
		record, err = graph.ReadNamespace(ctx, cluster.Live, namespace)
	}
	return policy{engine, record, err}
}

// question is a check, and the gates that ask it.
type question struct {
	check checks.Check
	gates []matchedGate
}

type matchedGate struct {
	*gate.Gate
	// uncertain is why the gate may not apply after all. It then cannot deny.
	uncertain error
}

// match returns what the gates ask of a change, short of their conditions: those are costly, and
// matter only if something is wrong.
func (p policy) match(subject *checks.Subject) (questions []question) {
	candidate := gate.Candidate{Key: subject.Object.Key, Labels: subject.Object.Labels, NamespaceLabels: p.namespace.Labels}
	if subject.Old != nil {
		candidate.OldLabels = &subject.Old.Labels
	}
	var few [8]*gate.Gate
	for _, g := range p.Gates.AppendMatching(few[:0], candidate) {
		if g.Exempts(subject.User) || p.namespaceErr != nil && g.Spec.Match.NamespaceSelector != nil {
			continue
		}
		for _, check := range p.Checks(g, subject.Rule) {
			i := slices.IndexFunc(questions, func(q question) bool { return q.check == check })
			if i < 0 {
				i, questions = len(questions), append(questions, question{check, make([]matchedGate, 0, 2)})
			}
			questions[i].gates = append(questions[i].gates, matchedGate{Gate: g})
		}
	}
	return questions
}

// unmatched returns the warning that gates were left out because the namespace could not be read.
func (p policy) unmatched(subject *checks.Subject) []Finding {
	if p.namespaceErr == nil {
		return nil
	}
	result := checks.Result{Assessment: graph.Assessment{Target: subject.Object.Key}}.Failed(p.namespaceErr)
	result.Summary = "gates that select by namespace were not applied: " + p.namespaceErr.Error()
	return []Finding{{Result: &result, Status: health.Unknown, Action: v1alpha1.Warn, Unchecked: p.namespaceErr}}
}

// applyConditions returns the answers without the gates that their conditions rule out.
func applyConditions(change *checks.Change, answers []answer) []answer {
	type outcome struct {
		meets   bool
		failure error
	}
	outcomes := map[*gate.Gate]outcome{}
	return mapGates(answers, func(g matchedGate) (matchedGate, bool) {
		o, known := outcomes[g.Gate]
		if !known {
			o.meets, o.failure = g.MeetsConditions(change)
			outcomes[g.Gate] = o
		}
		return matchedGate{g.Gate, o.failure}, o.meets
	})
}

// mapGates returns the answers with each gate replaced or left out.
func mapGates(answers []answer, replace func(matchedGate) (_ matchedGate, keep bool)) (kept []answer) {
	for _, a := range answers {
		gates := make([]matchedGate, 0, len(a.gates))
		for _, g := range a.gates {
			if replacement, keep := replace(g); keep {
				gates = append(gates, replacement)
			}
		}
		if len(gates) > 0 {
			a.gates = gates
			kept = append(kept, a)
		}
	}
	return kept
}
