package graph

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Source holds a cluster's objects: the watched index, live reads, or files.
type Source interface {
	// Get returns nil if the object does not exist.
	Get(ctx context.Context, key object.Key) (*Record, error)
	// List returns records that the caller must not change.
	List(ctx context.Context, query Query) (Selection, error)
}

// Prefetcher is a Source that can start a read without waiting for it.
type Prefetcher interface {
	Prefetch(ctx context.Context, key object.Key)
	PrefetchList(ctx context.Context, query Query)
}

// Query selects objects of one kind in one namespace, or of a cluster-scoped kind.
type Query struct {
	Kind      schema.GroupKind
	Namespace string
	// AllNamespaces takes the place of Namespace, and needs a Selector. The answer is in no order to rely on.
	AllNamespaces bool
	// Selector may be nil. It is compared by address.
	Selector *Selector
	// Provides selects the objects that lend their health to the one of this name.
	Provides string
	// History asks for whole objects. Their owners tell which count, so Selector is only a hint.
	History bool
	// Metadata says that Key, Labels and ResourceVersion are enough, so a live read fetches and
	// judges no more. It does not go with Provides or History.
	Metadata bool
}

// Matches says whether a record of the query's kind and namespace is selected.
func (q Query) Matches(r *Record) bool {
	return (q.Provides == "" || q.Provides == r.Provides) && (q.Selector == nil || q.History || q.Selector.Matches(r.Labels))
}

// Selection is records in an order that lets a quorum be counted without walking them: the steadily
// Healthy ones first, from the longest Healthy on.
type Selection []*Record

// NewSelection puts records in order, in place.
func NewSelection(records []*Record) Selection {
	rank := func(r *Record) int {
		switch {
		case !r.Steady():
			return 2
		case r.Since.IsZero():
			return 1
		}
		return 0
	}
	slices.SortFunc(records, func(a, b *Record) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name))
	})
	return records
}

// Healthy counts the leading records that have been Healthy for at least a time.
func (s Selection) Healthy(atLeast time.Duration, now time.Time) int {
	return sort.Search(len(s), func(i int) bool {
		r := s[i]
		return !r.Steady() || atLeast > 0 && (r.Since.IsZero() || now.Sub(r.Since) < atLeast)
	})
}

// HealthyAt counts all the records that are Healthy at a time.
func (s Selection) HealthyAt(now time.Time) int {
	count := s.Healthy(0, now)
	for _, record := range s[count:] {
		if record.At(now).Status == health.Healthy {
			count++
		}
	}
	return count
}

// Layered reads from Cached, and from Live what Cached does not hold.
type Layered struct{ Cached, Live Source }

// Get implements Source.
func (l Layered) Get(ctx context.Context, key object.Key) (*Record, error) {
	record, err := l.Cached.Get(ctx, key)
	if errors.Is(err, ErrNotWatched) {
		return l.Live.Get(ctx, key)
	}
	return record, err
}

// List implements Source.
func (l Layered) List(ctx context.Context, query Query) (Selection, error) {
	selection, err := l.Cached.List(ctx, query)
	if errors.Is(err, ErrNotWatched) {
		return l.Live.List(ctx, query)
	}
	return selection, err
}

// Readers are three views of one cluster.
type Readers struct {
	// Cached never waits, Live never lags, and Layered reads live only what the cache does not hold.
	Cached, Layered, Live Graph
	// Lags is false where the cache is the truth, and the three are the same.
	Lags bool
}

// NewReaders takes a live source that is nil where the cache is the truth.
func NewReaders(cached Graph, live Source) Readers {
	readers := Readers{cached, cached, cached, live != nil}
	if live != nil {
		readers.Layered.Source, readers.Live.Source = Layered{cached.Source, live}, live
	}
	return readers
}

var noNamespace = &Record{}

// ReadNamespace never returns nil. A namespace that is not there has no name, and the one label that all have.
func ReadNamespace(ctx context.Context, source Source, name string) (*Record, error) {
	if name == "" {
		return noNamespace, nil
	}
	record, err := source.Get(ctx, object.NewKey(kinds.Namespace, "", name))
	if record == nil {
		record = &Record{Labels: object.StringMap("").With(object.NamespaceNameLabel, name)}
	}
	return record, err
}
