// Package index keeps a record of each watched object, judged when it changed, so that a request
// costs a few look-ups and no script.
package index

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/memory"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Index is a graph.Source over watches.
type Index struct {
	// MetadataOnly, if set, tells Set of which kinds to watch only the metadata.
	MetadataOnly func(schema.GroupKind) bool

	client  *cluster.Client
	memory  *memory.Memory
	changed func()
	watches atomic.Pointer[map[schema.GroupKind]*Watch]
}

// New returns an index that watches nothing yet. It calls changed when a watch becomes or stops being
// synced, and when a CRD changes.
func New(client *cluster.Client, memory *memory.Memory, changed func()) *Index {
	index := &Index{client: client, memory: memory, changed: changed}
	index.watches.Store(&map[schema.GroupKind]*Watch{})
	return index
}

// Set makes the index watch these kinds and no others. A kind whose rule or version has changed is
// listed again. Of the gated kinds it also remembers specs and deletions. It must not be called concurrently with itself.
func (x *Index) Set(ctx context.Context, wanted []*kinds.Info, set *rules.Set, gated ...*kinds.Info) {
	x.SetAll(ctx, set, wanted, gated, nil)
}

// SetAll is Set, and also watches the kinds that only rely on others. Those watches are Optional.
func (x *Index) SetAll(ctx context.Context, set *rules.Set, wanted, gated, dependents []*kinds.Info) {
	before, after := *x.watches.Load(), map[schema.GroupKind]*Watch{}
	for i, kind := range slices.Concat(wanted, gated, dependents) {
		if after[kind.GroupKind] != nil {
			continue
		}
		isGated := slices.ContainsFunc(gated, func(info *kinds.Info) bool { return info.GroupKind == kind.GroupKind })
		rule, watch := set.For(kind.GroupKind), before[kind.GroupKind]
		if watch == nil || watch.metadataOnly != x.metadataOnly(kind) || watch.rule.Revision != rule.Revision || watch.Kind.Version != kind.Version || watch.Kind.Plural != kind.Plural || isGated && !watch.gated {
			watch = x.start(ctx, kind, rule, isGated)
		}
		watch.Optional.Store(i >= len(wanted))
		after[kind.GroupKind] = watch
	}
	x.watches.Store(&after)
	for kind, watch := range before {
		if after[kind] != watch {
			watch.stop()
		}
	}
}

func (x *Index) metadataOnly(kind *kinds.Info) bool {
	return x.MetadataOnly != nil && x.MetadataOnly(kind.GroupKind)
}

// Watch returns the watch on a kind, or nil.
func (x *Index) Watch(kind schema.GroupKind) *Watch { return (*x.watches.Load())[kind] }

// Watches returns every watch.
func (x *Index) Watches() []*Watch { return slices.Collect(maps.Values(*x.watches.Load())) }

// Get implements graph.Source.
func (x *Index) Get(ctx context.Context, key object.Key) (*graph.Record, error) {
	store := x.Watch(key.GroupKind()).use(ctx)
	if store == nil {
		return nil, graph.ErrNotWatched
	}
	record, omitted := store.Lookup(key.Namespace, key.Name)
	if omitted {
		return nil, graph.ErrNotWatched
	}
	return record, nil
}

// List implements graph.Source.
func (x *Index) List(ctx context.Context, query graph.Query) (graph.Selection, error) {
	store := x.Watch(query.Kind).use(ctx)
	if store == nil || query.History || store.Omits(query.Namespace) {
		return nil, graph.ErrNotWatched
	}
	return store.List(query), nil
}

// Judged returns the record that a rule made of an object, or nil. With it, a live read of an
// unchanged object need not run the script again.
func (x *Index) Judged(rule *rules.Rule, key object.Key) *graph.Record {
	watch := x.Watch(rule.Kind)
	if store := watch.Store(); store != nil && !watch.metadataOnly && watch.rule.Revision == rule.Revision {
		return store.Get(key.Namespace, key.Name)
	}
	return nil
}

// Cached returns what a watch last held of a query, synced or not, and the version up to which it
// had every change, or "" if it left objects out. A live list then needs to read only what is newer.
func (x *Index) Cached(rule *rules.Rule, query graph.Query) (records graph.Selection, resourceVersion string) {
	watch := x.Watch(rule.Kind)
	if watch == nil || watch.metadataOnly || watch.rule.Revision != rule.Revision {
		return nil, ""
	}
	last := watch.progress.Load()
	if last == nil {
		return nil, ""
	}
	// Omissions come and go while the store is read.
	omitted := last.store.Omits(query.Namespace)
	records = last.store.List(query)
	if omitted || last.store.Omits(query.Namespace) {
		return records, ""
	}
	return records, last.resourceVersion
}

// progress is a store that holds every change up to a version.
type progress struct {
	store           *graph.Store
	resourceVersion string
}

var _ cluster.Cache = (*Watch)(nil)

// Reached implements cluster.Cache.
func (w *Watch) Reached(resourceVersion string) {
	w.progress.Store(&progress{w.store.Load(), resourceVersion})
}

// TakeUsed implements cluster.Cache.
func (w *Watch) TakeUsed() bool { return w.used.Swap(false) }

// use is Store for a request. The watch is then checked for a stall more often.
func (w *Watch) use(ctx context.Context) *graph.Store {
	// Most requests only load the flag, so that cores do not contend for it.
	if w != nil && !w.used.Load() && ctx.Value(background{}) == nil {
		w.used.Store(true)
	}
	return w.Store()
}

type background struct{}

// InBackground marks reads that no request waits for, so that they do not count as a use of a watch.
func InBackground(ctx context.Context) context.Context {
	return context.WithValue(ctx, background{}, true)
}
