package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// MaxReads bounds the live reads of one admission request. An HTTPRoute names at most 288 objects.
const MaxReads = 300

var (
	errTooManyReads = fmt.Errorf("the limit is %d live reads per request", MaxReads)
	errSecret       = fmt.Errorf("%w to read Secrets", graph.ErrForbidden)
)

// Session is a graph.Source of live reads, each made at most once and after the session began.
// It is safe for concurrent use.
type Session struct {
	Reader *Reader
	Rules  *rules.Set
	Kinds  *kinds.Table
	// Deadline is set for an admission request, which is also held to MaxReads.
	Deadline time.Time
	// MetadataOnly, if set, tells of which kinds Get reads only the metadata.
	MetadataOnly func(schema.GroupKind) bool

	lock  sync.Mutex
	reads map[read]*sharedRead[graph.Selection]
	// stalled holds the kinds that have kept the session waiting, and get no more of its time.
	stalled map[schema.GroupKind]bool
}

// Get implements graph.Source. The record has its Object.
func (s *Session) Get(ctx context.Context, key object.Key) (*graph.Record, error) {
	if key.Name == "" {
		return nil, nil
	}
	records, err := s.read(ctx, graph.Query{Kind: key.GroupKind()}, get(key))
	if err != nil || len(records) == 0 {
		return nil, err
	}
	return records[0], nil
}

// Prefetch implements graph.Prefetcher.
func (s *Session) Prefetch(ctx context.Context, key object.Key) {
	if key.Name != "" {
		_, _ = s.start(ctx, graph.Query{Kind: key.GroupKind()}, get(key)) // The Get meets the same error.
	}
}

// PrefetchList implements graph.Prefetcher.
func (s *Session) PrefetchList(ctx context.Context, query graph.Query) {
	_, _ = s.start(ctx, query, list(query)) // The List meets the same error.
}

func list(query graph.Query) read {
	what := read{Collection: Collection{Namespace: query.Namespace, Metadata: query.Metadata}, whole: query.History}
	if query.Selector != nil {
		what.LabelSelector = query.Selector.String()
	}
	return what
}

func get(key object.Key) read {
	return read{Collection: Collection{Namespace: key.Namespace, Name: key.Name}, whole: true}
}

// List implements graph.Source.
func (s *Session) List(ctx context.Context, query graph.Query) (graph.Selection, error) {
	what := list(query)
	// Without a label to select by, a read is shared with those who ask for other providers.
	listed := query
	listed.Provides = ""
	if label := s.Rules.For(query.Kind).ProvidesLabel(); label != "" && query.Provides != "" {
		selector, invalid := labels.ValidatedSelectorFromSet(labels.Set{label: query.Provides})
		if invalid != nil {
			return nil, nil //nolint:nilerr // No object has a label that is not valid.
		}
		what.LabelSelector, listed = selector.String(), query
	}
	records, err := s.read(ctx, listed, what)
	if err != nil || query.Provides == "" {
		return records, err
	}
	return slices.DeleteFunc(slices.Clone(records), func(r *graph.Record) bool { return !query.Matches(r) }), nil
}

func (s *Session) read(ctx context.Context, query graph.Query, what read) (graph.Selection, error) {
	pending, err := s.start(ctx, query, what)
	if err != nil {
		return nil, err
	}
	deadline := s.Deadline
	if what.Name != "" && !deadline.IsZero() {
		// One object is quick to read, so a kind that hangs must leave time for the others.
		deadline = deadline.Add(-time.Until(deadline) / 2)
	}
	records, err := await(ctx, pending, deadline)
	if errors.Is(err, graph.ErrNoAnswer) {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.stalled[query.Kind] = true
	}
	return records, err
}

func (s *Session) start(ctx context.Context, query graph.Query, what read) (*sharedRead[graph.Selection], error) {
	kind := query.Kind
	what.Kind, what.rule = s.Kinds.Lookup(kind), s.Rules.For(kind)
	if what.Kind == nil {
		return nil, fmt.Errorf("the cluster has no kind %s", kind)
	} else if kind == kinds.Secret {
		return nil, errSecret
	}
	if what.Name != "" && s.MetadataOnly != nil {
		what.Metadata = s.MetadataOnly(kind)
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.reads == nil {
		s.reads, s.stalled = map[read]*sharedRead[graph.Selection]{}, map[schema.GroupKind]bool{}
	}
	// These confirm a denial after everything else, and a request names few of them.
	confirmsGate := what.Kind.Group == v1alpha1.Group || what.Kind.GroupKind == kinds.Namespace
	switch limited := !s.Deadline.IsZero(); {
	case s.stalled[what.Kind.GroupKind]:
		return nil, graph.ErrNoAnswer
	case s.reads[what] != nil:
	case limited && time.Now().After(s.Deadline):
		return nil, graph.ErrNoAnswer
	case limited && len(s.reads) >= MaxReads && !confirmsGate:
		return nil, errTooManyReads
	default:
		s.reads[what] = s.Reader.start(ctx, what, query)
	}
	return s.reads[what], nil
}

// await waits for a shared read, until a deadline if there is one.
func await[V any](ctx context.Context, pending *sharedRead[V], deadline time.Time) (none V, err error) {
	select {
	case <-pending.done:
		return pending.value, pending.err
	default:
	}
	var expired <-chan time.Time
	if !deadline.IsZero() {
		timer := time.NewTimer(time.Until(deadline))
		defer timer.Stop()
		expired = timer.C
	}
	select {
	case <-pending.done:
		return pending.value, pending.err
	case <-expired:
		return none, graph.ErrNoAnswer
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
