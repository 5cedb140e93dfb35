package view

import (
	"context"
	"errors"

	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Record judges an object as it is given, in the light of its history.
func (v *View) Record(obj *object.Object) *graph.Record {
	return graph.NewRecord(v.Engine.Rules.For(obj.GroupKind()), obj, history.Options{Past: v.Pasts.Of(obj.Key), Now: v.Now})
}

// Health judges an object as it is given, in the light of its providers and its own prerequisites.
func (v *View) Health(ctx context.Context, obj *object.Object) (health.State, error) {
	assessment, err := v.Graph().Judge(ctx, v.Record(obj))
	if errors.Is(err, graph.ErrForbidden) {
		return health.State{Status: health.Unknown, Message: err.Error()}, nil
	}
	return assessment.State, err
}

// Causes returns why a prerequisite is unhealthy, down to the root, as the webhook's messages do.
func (v *View) Causes(ctx context.Context, p decision.Prerequisite) []graph.Assessment {
	return v.Graph().Causes(ctx, p.Assessment, func(rules.Link) bool { return true })
}
