package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/healthgate/healthgate/pkg/graph"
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
	// Observe, if set, is told how each read went.
	Observe func(err error)

	shared readGroup[read, graph.Selection]
	slots  slots
}

// read is a get if it has a name, and else a list.
type read struct {
	Collection
	rule  *rules.Rule
	whole bool
}

func (r *Reader) start(ctx context.Context, what read) *sharedRead[graph.Selection] {
	return r.shared.join(what, func() (records graph.Selection, err error) {
		err = r.slots.use(ctx, r.Timeout, func(ctx context.Context) error {
			keep := func(obj *object.Object) { records = append(records, r.record(what, obj)) }
			if what.Name == "" {
				return r.Client.List(ctx, what.Collection, keep)
			}
			obj, err := r.Client.Get(ctx, what.Kind, what.Namespace, what.Name)
			if obj != nil {
				keep(obj)
			}
			return err
		})
		if r.Observe != nil {
			r.Observe(err)
		}
		return graph.NewSelection(records), explain(err, what)
	})
}

func (r *Reader) record(what read, obj *object.Object) (record *graph.Record) {
	if r.Judged != nil {
		record = r.Judged(what.rule, obj.Key)
	}
	switch {
	case what.whole && what.Name == "":
		// Past revisions are read for their content alone.
		record = &graph.Record{Key: obj.Key, Labels: obj.Labels}
	case record == nil || record.Volatile || record.ResourceVersion != obj.ResourceVersion:
		record = graph.NewRecord(what.rule, obj)
	case what.whole:
		record = new(*record)
	}
	if what.whole {
		record.Object = obj
	}
	return record
}

// explain leaves out of an error what is no business of the requester's, such as addresses.
func explain(err error, what read) error {
	verb := "get"
	if what.Name == "" {
		verb = "list"
	}
	switch {
	case err == nil:
		return nil
	case apierrors.IsForbidden(err):
		return fmt.Errorf("%w to %s %s", graph.ErrForbidden, verb, what.Kind.Resource())
	case errors.Is(err, context.DeadlineExceeded):
		return errNoAnswer
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("could not %s %s: %w", verb, what.Kind.Resource(), err)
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
