package index

import (
	"context"
	"strings"
	"time"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/quota"
)

const (
	// maxBacklogBytes bounds the objects that wait in memory. The rest are fetched when their turn comes.
	maxBacklogBytes = 1 << 20
	// retryAfter is the pause after an object could not be fetched, or its script not run.
	retryAfter = time.Second
	// After a run that takes longer than slowRun, a backlog pauses for as long.
	slowRun = 100 * time.Millisecond
)

// waitLimit bounds how long a watch waits for one namespace's verdicts before it goes on to the next
// event: a burst, and then half of the time.
type waitLimit struct {
	seconds *quota.Buckets
	// free is the longest wait that is not charged.
	free time.Duration
}

func eventWaitLimit() waitLimit { return waitLimit{quota.New(0.25, 0.5), time.Millisecond} }

// listWaitLimit is wider, since no verdict is served during a list.
func listWaitLimit() waitLimit { return waitLimit{quota.New(2, 0.5), 10 * time.Millisecond} }

// backlog holds the objects of one namespace that wait for a verdict. It has a goroutine of its own,
// and ends when it is empty. The watch's lock guards it.
type backlog struct {
	namespace string
	// order holds the names in waiting, the longest waiting first.
	order   []string
	waiting map[string]waitingObject
	bytes   int
	// judging names the object that is being judged, unless it has changed since.
	judging string
	emptied chan struct{}
}

// waitingObject has no Object if there was no room for it.
type waitingObject struct {
	*object.Object
	deleted bool
}

func (b *backlog) set(name string, next waitingObject) {
	name = strings.Clone(name)
	before, queued := b.waiting[name]
	if !queued {
		b.order = append(b.order, name)
	}
	b.bytes -= before.size()
	if b.bytes > 0 && b.bytes+next.size() > maxBacklogBytes {
		next.Object = nil
	}
	b.waiting[name], b.bytes = next, b.bytes+next.size()
	if b.judging == name {
		b.judging = ""
	}
}

func (o waitingObject) size() int {
	if o.Object == nil {
		return 0
	}
	return len(o.JSON)
}

func (b *backlog) holds(name string) bool {
	if b == nil {
		return false
	}
	next, queued := b.waiting[name]
	return queued && !next.deleted || b.judging == name
}

// enqueue must be called with the lock held.
func (w *Watch) enqueue(obj *object.Object) *backlog {
	b := w.backlogs[obj.Namespace]
	if b == nil {
		b = &backlog{namespace: strings.Clone(obj.Namespace), waiting: map[string]waitingObject{}, emptied: make(chan struct{})}
		w.backlogs[b.namespace] = b
		go w.drain(w.ctx, b)
	}
	b.set(obj.Name, waitingObject{Object: obj})
	return b
}

// await gives a backlog the time that its namespace has left. An object that then still waits is read
// live until it has its verdict.
func (w *Watch) await(b *backlog, name string) {
	if w.Kind.GroupKind == kinds.CRD {
		// The table of kinds is made from these records, so none may be absent.
		<-b.emptied
		return
	}
	limit, started := w.eventWait, time.Now()
	if w.Store() == nil {
		limit = w.listWait
	}
	timer := time.NewTimer(time.Duration(limit.seconds.Left(b.namespace) * float64(time.Second)))
	defer timer.Stop()
	select {
	case <-b.emptied:
		if time.Since(started) <= limit.free {
			return
		}
	case <-timer.C:
		w.writing.Lock()
		if w.backlogs[b.namespace] == b && b.holds(name) {
			w.omit(b.namespace, name)
		}
		w.writing.Unlock()
	}
	limit.seconds.Spend(b.namespace, time.Since(started).Seconds())
}

func (w *Watch) drain(ctx context.Context, b *backlog) {
	defer close(b.emptied)
	for pause := time.Duration(0); ; {
		name, obj, found := w.next(ctx, b)
		if !found {
			return
		}
		if pause > slowRun {
			cluster.Sleep(ctx, pause)
		}
		started := time.Now()
		if obj == nil {
			// An object that is gone or cannot be read is tried again, until the watch reports its deletion.
			obj, _ = w.fetch(ctx, b.namespace, name)
		}
		var record *graph.Record
		if obj != nil {
			record = w.judge(obj)
		}
		pause = time.Since(started)
		if record == nil || record.NotRun {
			record, pause = nil, retryAfter
		}
		w.finish(b, name, obj, record)
	}
}

// next takes the object that has waited longest. If there is none, it ends the backlog.
func (w *Watch) next(ctx context.Context, b *backlog) (name string, obj *object.Object, found bool) {
	w.writing.Lock()
	defer w.writing.Unlock()
	if w.backlogs[b.namespace] != b {
		return "", nil, false
	}
	for len(b.order) > 0 && ctx.Err() == nil {
		name, b.order = b.order[0], b.order[1:]
		next := b.waiting[name]
		delete(b.waiting, name)
		b.bytes -= next.size()
		if !next.deleted {
			b.judging = name
			return name, next.Object, true
		}
	}
	delete(w.backlogs, b.namespace)
	return "", nil, false
}

// finish keeps a record, unless its object has changed meanwhile. Without a record, the object waits again.
func (w *Watch) finish(b *backlog, name string, obj *object.Object, record *graph.Record) {
	w.writing.Lock()
	defer w.writing.Unlock()
	if w.backlogs[b.namespace] != b || b.judging != name {
		return
	}
	b.judging = ""
	if record != nil {
		w.keep(record, obj)
		return
	}
	w.omit(b.namespace, name)
	b.set(name, waitingObject{Object: obj})
}
