package check

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// batch is the cluster while one of the manifests is applied. What the others create is there, with
// no status yet. What they update has changed only if it comes earlier, since that is what lets a
// repair and the change that waits for it pass together.
type batch struct {
	cluster    view.Cluster
	applied    graph.Files
	dependents graph.DependentSource
	// from is the first position that sees each applied object.
	from map[object.Key]int
	// position and name are those of the manifest that is being applied.
	position int
	name     string
}

func newBatch(v *view.View, items []item) batch {
	b := batch{cluster: v.Cluster, dependents: v.Dependents(), from: map[object.Key]int{}}
	var objects []*object.Object
	for i, it := range items {
		obj, old := it.change.Object, it.change.Old
		switch {
		case it.unread != nil:
			continue
		case old == nil:
			b.from[obj.Key] = 0
		default:
			b.from[obj.Key] = i + 1
		}
		objects = append(objects, obj)
	}
	b.applied = graph.NewFiles(v.Engine.Rules, objects, func(key object.Key) bool { return b.from[key] == 0 })
	return b
}

func (b batch) before(position int, name string) batch {
	b.position, b.name = position, name
	return b
}

// Naming gives each dependent as the whole batch leaves it.
func (b batch) Naming(ctx context.Context, kind *kinds.Info, target object.Key) ([]*graph.Record, error) {
	records, err := b.dependents.Naming(ctx, kind, target)
	for i, record := range records {
		if applied, _ := b.applied.Get(ctx, record.Key); applied != nil {
			records[i] = applied
		}
	}
	return records, err
}

func (b batch) sees(key object.Key) bool {
	from, applied := b.from[key]
	return applied && from <= b.position
}

func (b batch) Get(ctx context.Context, key object.Key) (*graph.Record, error) {
	if b.sees(key) {
		return b.applied.Get(ctx, key)
	}
	return b.cluster.Get(ctx, key)
}

func (b batch) List(ctx context.Context, query graph.Query) (graph.Selection, error) {
	if query.History {
		return b.cluster.History(ctx, query, b.name)
	}
	live, err := b.cluster.List(ctx, query)
	applied, _ := b.applied.List(ctx, query)
	if err != nil || len(applied) == 0 {
		return live, err
	}
	return graph.NewSelection(slices.Concat(
		slices.DeleteFunc(slices.Clone(live), func(r *graph.Record) bool { return b.sees(r.Key) }),
		slices.DeleteFunc(slices.Clone(applied), func(r *graph.Record) bool { return !b.sees(r.Key) }),
	)), nil
}
