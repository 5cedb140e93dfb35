package decision

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
)

// Prerequisite is one thing that an object relies on, healthy or not.
type Prerequisite struct {
	// Result is Unknown if it could not be checked.
	checks.Result
	// Gate is the one that requires it, or nil for one of the object's own references.
	Gate *gate.Gate
	// Action is what the strictest gate would do about it, on a change that leaves the references as they are.
	Action v1alpha1.Action
}

// Surveyor lists prerequisites. Its zero value leaves every Action at Allow, and so spares the exceptions.
type Surveyor struct {
	quorums    *checks.Quorums
	components *exceptions.Components
}

// NewSurveyor returns one that also works out each Action. It is for the stored objects of one source
// at one time, among which it shares its work.
func NewSurveyor() Surveyor { return Surveyor{&checks.Quorums{}, &exceptions.Components{}} }

// Survey lists an object's references, gated or not, and then what the gates require of it. The source
// must be the truth, and nothing is hidden. The error is why some gates may be left out.
func (s Surveyor) Survey(ctx context.Context, engine *gate.Engine, change *checks.Change, source graph.Source) (all []Prerequisite, incomplete error) {
	c, answers, incomplete := s.ask(ctx, engine, change, source)
	subject := c.Subject
	actions := map[checks.Identity]v1alpha1.Action{}
	if s.components != nil {
		for _, f := range combine(subject, applyExceptions(ctx, c, answers)) {
			actions[f.Identity()] = f.Action
		}
	}
	add := func(results []checks.Result, g *gate.Gate) {
		for _, result := range results {
			action, minded := actions[result.Identity()]
			if !minded {
				action = v1alpha1.Allow
			}
			if result.Err != nil {
				result.State = health.State{Status: health.Unknown, Message: result.Err.Error()}
			}
			all = append(all, Prerequisite{result, g, action})
		}
	}
	add(checks.AllReferences.Evaluate(ctx, subject, c.Readers.Cached), nil)
	for _, a := range slices.DeleteFunc(answers, func(a answer) bool { return a.results[0].Class&checks.OfGates == 0 }) {
		add(a.results, a.gates[0].Gate)
	}
	return all, incomplete
}

// ask evaluates what the gates ask of an object. The error is why some gates may be left out.
func (s Surveyor) ask(ctx context.Context, engine *gate.Engine, change *checks.Change, source graph.Source) (*exceptions.Case, []answer, error) {
	cluster, subject := Cluster{Cached: source}, newSubject(engine, change, nil)
	subject.Survey, subject.Quorums = true, s.quorums
	p := readPolicy(ctx, engine, change.Object.Namespace, cluster)
	p.resolveTemplates(ctx, subject, cluster)
	c := p.newCase(subject, cluster)
	c.Components = s.components
	var answers []answer
	if !engine.Exempts(change) {
		answers = applyConditions(change, evaluate(ctx, subject, c.Readers.Cached, p.match(subject)))
	}
	return c, answers, p.namespaceErr
}
