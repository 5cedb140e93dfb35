package index

import (
	"context"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Naming implements graph.DependentSource.
func (x *Index) Naming(_ context.Context, kind *kinds.Info, target object.Key) ([]*graph.Record, error) {
	store := x.Watch(kind.GroupKind).Store()
	if store == nil {
		return nil, graph.ErrNotWatched
	}
	return store.Naming(target), nil
}
