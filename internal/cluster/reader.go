package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// MaxConcurrentReads bounds the live reads of all requests together.
const MaxConcurrentReads = 64

// Reader makes the live reads of all sessions.
type Reader struct {
	Client *Client
	// Timeout, unless zero, ends a read that every session has long given up on.
	Timeout time.Duration
	// Judged, if set, returns a record that the rule has already made of an object, or nil.
	Judged func(rule *rules.Rule, key object.Key) *graph.Record
	// History may be nil.
	History history.Source
	// Budget, if set, bounds what a namespace's objects may cost: the time of rules, and the size of a list.
	Budget *health.Budget
	// Cached, if set, returns what a watch last held of a query, and the version up to which it had every change.
	Cached func(rule *rules.Rule, query graph.Query) (records graph.Selection, resourceVersion string)
	// Observe, if set, is told how each read went.
	Observe func(err error)
	// ShowsCauses puts the API server's own words into errors, for a requester who reads with their own
	// credentials. Otherwise they go to the log.
	ShowsCauses bool

	shared, gathered readGroup[read, graph.Selection]
	slots            slots
}

// read is a get if it has a name, and else a list.
type read struct {
	Collection
	rule  *rules.Rule
	whole bool
}

// start takes the query that a list answers, to find it in the cache.
func (r *Reader) start(ctx context.Context, what read, query graph.Query) *sharedRead[graph.Selection] {
	run := func() (_ graph.Selection, err error) {
		found := &collector{reader: r, what: what}
		err = r.slots.use(ctx, r.Timeout, func(ctx context.Context) error {
			if what.Name == "" {
				return r.list(ctx, query, found)
			}
			obj, err := r.Client.GetNamed(ctx, what.Collection)
			if obj != nil {
				found.add(obj)
			}
			return err
		})
		if r.Observe != nil {
			r.Observe(err)
		}
		return graph.NewSelection(found.records), r.explain(ctx, cmp.Or(err, found.err), what)
	}
	// A request has no time to wait for one replay and then for its own.
	if r.cached(what, query).replayable() {
		return r.gathered.gather(what, replayGathering, run)
	}
	return r.shared.join(what, run)
}

// reusable says whether a record holds for as long as its object keeps its version.
func reusable(record *graph.Record) bool { return record != nil && (!record.Volatile || record.Failed) }

func (r *Reader) record(what read, obj *object.Object) (record *graph.Record) {
	if what.Metadata && what.Name != "" {
		record = graph.NewMetadataRecord(what.rule, obj)
		record.Object = obj
		return record
	}
	if what.Metadata {
		return &graph.Record{Key: obj.Clone(), Labels: object.StringMap(strings.Clone(string(obj.Labels))), ResourceVersion: strings.Clone(obj.ResourceVersion)}
	}
	if r.Judged != nil {
		record = r.Judged(what.rule, obj.Key)
	}
	switch {
	case what.whole && what.Name == "":
		// Past revisions are read for their content alone.
		record = &graph.Record{Key: obj.Key, Labels: obj.Labels}
	case !reusable(record) || record.ResourceVersion != obj.ResourceVersion:
		record = r.judge(what.rule, obj)
	case what.whole:
		record = new(*record)
	}
	if what.whole {
		record.Object = obj
	}
	return record
}

// explain returns the error of a failed read as the requester is shown it.
func (r *Reader) explain(ctx context.Context, err error, what read) error {
	if err == nil {
		return nil
	}
	failure := &graph.ReadError{Verb: "get", Resource: what.Kind.Resource(), Cause: err}
	if what.Name == "" {
		failure.Verb = "list"
	}
	switch {
	case errors.Is(failure, graph.ErrForbidden) || errors.Is(failure, graph.ErrNoAnswer):
	case r.ShowsCauses:
		return fmt.Errorf("%w: %w", failure, err)
	default:
		logFailure(ctx, failure)
	}
	return failure
}

// failureLog keeps an outage of the API server from flooding the log.
var failureLog = rate.Sometimes{First: 10, Interval: 10 * time.Second}

func logFailure(ctx context.Context, failure *graph.ReadError) {
	failureLog.Do(func() {
		slog.WarnContext(ctx, "a call to the API server failed", "verb", failure.Verb, "resource", failure.Resource.String(), "cause", failure.Cause)
	})
}

// slots bounds concurrent calls to MaxConcurrentReads. Its zero value is ready.
type slots struct {
	once  sync.Once
	taken chan struct{}
}

// use makes a call that outlives ctx, since others may be waiting for it too.
func (s *slots) use(ctx context.Context, timeout time.Duration, call func(context.Context) error) error {
	s.once.Do(func() { s.taken = make(chan struct{}, MaxConcurrentReads) })
	ctx = context.WithoutCancel(ctx)
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	select {
	case s.taken <- struct{}{}:
		defer func() { <-s.taken }()
		return call(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}
