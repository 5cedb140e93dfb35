package decision

import (
	"context"
	"slices"
	"time"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// MayBeHeld says, from a record alone, whether Standing could find anything about its object.
func MayBeHeld(ctx context.Context, engine *gate.Engine, record *graph.Record, reader graph.Graph) bool {
	if engine.NeverGates(record.Key) {
		return false
	}
	for link := range reader.RecordLinks(record) {
		if assessment, err := reader.Assess(ctx, record.Key, link); err == nil && !link.Via.CauseOnly && !assessment.Fine() && assessment.Status != health.Unknown {
			return true
		}
	}
	if !engine.Gates.HasOwnChecks(record.Namespace) {
		return false
	}
	// An expression that reads more than the metadata fails on this, which counts as not met.
	outline, err := object.From(map[string]any{
		"apiVersion": record.Group + "/v1", "kind": record.Kind,
		"metadata": map[string]string{"namespace": record.Namespace, "name": record.Name},
	})
	if err != nil {
		return false
	}
	outline.Key, outline.Labels = record.Key, record.Labels
	subject := newSubject(engine, &checks.Change{Object: outline, Now: reader.Now, Request: "{}"}, nil)
	questions := readPolicy(ctx, engine, record.Namespace, Cluster{Cached: reader.Source}).match(subject)
	return len(evaluate(ctx, subject, reader, questions)) > 0
}

// Standing returns what the gates would say of any change to a stored object that leaves its
// references as they are, as far as anyone in its namespace may learn it. The texts name no ages, so
// that they stay the same while nothing changes.
func (s Surveyor) Standing(ctx context.Context, engine *gate.Engine, obj *object.Object, reader graph.Graph) []Finding {
	c, answers, _ := s.ask(ctx, engine, &checks.Change{Object: obj, Now: reader.Now, Request: "{}", Live: obj}, reader.Source)
	findings := slices.DeleteFunc(combine(c.Subject, applyExceptions(ctx, c, answers)), func(f Finding) bool { return f.Status == health.Unknown })
	for _, f := range findings {
		f.Since = time.Time{}
	}
	return slices.DeleteFunc(render(ctx, c, findings), func(f Finding) bool { return !f.IsPublic() })
}
