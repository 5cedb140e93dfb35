// Package batch is the cluster while several changes are applied in turn: the manifests of one "check",
// or a Helm release.
package batch

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/release"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Batch holds the changes. What they create is there from the start, with no status yet. What they update
// has changed only for those that come later.
type Batch struct {
	applied graph.Files
	// from is the first position that sees each applied object.
	from map[object.Key]int
	// altered holds the objects whose spec is updated, in more than the labels of their pods.
	altered map[object.Key]bool
	// awaited also holds each key without its name, for selections.
	created, awaited map[object.Key]bool
}

// New takes the changes in their order, with nil for one that is not known. whole says that they are a
// release that is admitted or refused as one.
func New(set *rules.Set, changes []*checks.Change, whole bool) *Batch {
	b := &Batch{from: map[object.Key]int{}, altered: map[object.Key]bool{}, created: map[object.Key]bool{}, awaited: map[object.Key]bool{}}
	var objects []*object.Object
	for i, change := range changes {
		if change == nil {
			continue
		}
		obj, key := change.Object, change.Object.Key
		switch {
		case change.Old == nil || release.IsHook(obj):
			b.from[key], b.created[key] = 0, true
			if whole || release.IsHook(obj) {
				b.awaited[key], b.awaited[release.AnyName(key)] = true, true
			}
		case set.For(key.GroupKind()).OnlyPodLabelsChanged(change.Old, obj):
			// A chart's version in the labels repairs nothing, so the object stays as it is judged now.
			b.from[key] = len(changes) + 1
		default:
			b.from[key], b.altered[key] = i+1, true
		}
		objects = append(objects, obj)
	}
	b.applied = graph.NewFiles(set, objects, func(key object.Key) bool { return b.created[key] })
	return b
}

// Alters implements exceptions.Batch.
func (b *Batch) Alters(key object.Key) bool { return b.altered[key] }

// Creates implements exceptions.Batch.
func (b *Batch) Creates(key object.Key) bool { return b.created[key] }

// Awaits implements exceptions.Batch.
func (b *Batch) Awaits(key object.Key) bool { return b.awaited[key] }

// Before returns a source as the change at a position finds it. It is nil for nil.
func (b *Batch) Before(position int, source graph.Source) graph.Source {
	if source == nil {
		return nil
	}
	return overlay{b, source, position}
}

// Without implements exceptions.Batch.
func (b *Batch) Without(source graph.Source) graph.Source {
	switch source := source.(type) {
	case overlay:
		return source.cluster
	case graph.Layered:
		return graph.Layered{Cached: b.Without(source.Cached), Live: b.Without(source.Live)}
	}
	return source
}

type overlay struct {
	*Batch
	cluster  graph.Source
	position int
}

func (o overlay) sees(key object.Key) bool {
	from, applied := o.from[key]
	return applied && from <= o.position
}

func (o overlay) Get(ctx context.Context, key object.Key) (*graph.Record, error) {
	if o.sees(key) {
		return o.applied.Get(ctx, key)
	}
	return o.cluster.Get(ctx, key)
}

func (o overlay) List(ctx context.Context, query graph.Query) (graph.Selection, error) {
	live, err := o.cluster.List(ctx, query)
	if err != nil || query.History {
		return live, err
	}
	applied, _ := o.applied.List(ctx, query)
	if len(applied) == 0 {
		return live, nil
	}
	return graph.NewSelection(slices.Concat(
		slices.DeleteFunc(slices.Clone(live), func(r *graph.Record) bool { return o.sees(r.Key) }),
		slices.DeleteFunc(slices.Clone(applied), func(r *graph.Record) bool { return !o.sees(r.Key) }),
	)), nil
}

// Dependents returns a source that gives each dependent as the whole batch leaves it.
func (b *Batch) Dependents(source graph.DependentSource) graph.DependentSource {
	return dependents{b, source}
}

type dependents struct {
	*Batch
	cluster graph.DependentSource
}

func (d dependents) Naming(ctx context.Context, kind *kinds.Info, target object.Key) ([]*graph.Record, error) {
	records, err := d.cluster.Naming(ctx, kind, target)
	for i, record := range records {
		if applied, _ := d.applied.Get(ctx, record.Key); applied != nil {
			records[i] = applied
		}
	}
	return records, err
}
