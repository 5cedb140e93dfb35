package view

import (
	"context"

	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Health judges an object as it is given. A Service or a Secret has the health of its providers.
func (v *View) Health(ctx context.Context, obj *object.Object) (health.State, error) {
	record := graph.NewRecord(v.Engine.Rules.For(obj.GroupKind()), obj)
	if record.Provisional || obj.GroupKind() == kinds.Secret {
		g := v.Graph()
		g.Source = withRecord{g.Source, record}
		borrowed, err := g.Assess(ctx, obj.Key, rules.Link{Via: graph.ViaDependsOn, Target: obj.Key})
		if err != nil || borrowed.Status != "" {
			return borrowed.State, err
		}
	}
	return record.At(v.Now), nil
}

type withRecord struct {
	graph.Source
	record *graph.Record
}

func (s withRecord) Get(ctx context.Context, key object.Key) (*graph.Record, error) {
	if key == s.record.Key {
		return s.record, nil
	}
	return s.Source.Get(ctx, key)
}

// Causes returns why a prerequisite is unhealthy, down to the root, as the webhook's messages do.
func (v *View) Causes(ctx context.Context, p decision.Prerequisite) []graph.Assessment {
	return v.Graph().Causes(ctx, p.Assessment, func(rules.Link) bool { return true })
}
