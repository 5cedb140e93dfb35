package index

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/memory"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

const (
	// rejudgeEvery is the least time between runs of a script that reads the clock. It is stretched
	// so that such runs take at most a tenth of the time.
	rejudgeEvery = 5 * time.Second
	// maxKeptBytes bounds the objects that a kind keeps for those runs. The rest are read live.
	maxKeptBytes = 16 << 20
	// maxRecordBytes bounds one record, without its object. A larger one is read live.
	maxRecordBytes = 128 << 10
	fetchTimeout   = 10 * time.Second
)

// ErrStarting is the state of a watch whose first list has not ended.
var ErrStarting = errors.New("the first list has not ended")

// Watch keeps the records of one kind. Each has goroutines of its own, so none holds up another.
type Watch struct {
	Kind    *kinds.Info
	Started time.Time
	// LastEvent is when an object last changed, in Unix seconds.
	LastEvent    atomic.Int64
	ScriptErrors atomic.Int64
	// Optional says that no prerequisite is of this kind, so healthgate need not be allowed to watch it.
	Optional atomic.Bool

	rule   *rules.Rule
	memory *memory.Memory
	// gated says that a gate could deny a change to the objects.
	gated bool
	// metadataOnly says that the records tell only that the objects exist.
	metadataOnly bool
	changed      func()
	ctx          context.Context
	stop         context.CancelFunc
	fetch        func(ctx context.Context, namespace, name string) (*object.Object, error)
	// watches returns those with which this one shares each namespace's memory.
	watches             *atomic.Pointer[map[schema.GroupKind]*Watch]
	eventWait, listWait waitLimit
	// synced is the store while it is up to date. Otherwise it is nil, and cause says why.
	synced atomic.Pointer[graph.Store]
	cause  atomic.Pointer[error]
	// progress is nil during a list. used says that a request has read the store.
	progress atomic.Pointer[progress]
	used     atomic.Bool

	writing   sync.Mutex
	store     atomic.Pointer[graph.Store]
	backlogs  map[string]*backlog
	volatile  map[object.Key]*object.Object
	keptBytes int
}

func (x *Index) newWatch(ctx context.Context, kind *kinds.Info, rule *rules.Rule) *Watch {
	w := &Watch{Kind: kind, Started: time.Now(), rule: rule, memory: x.memory, changed: x.changed, watches: &x.watches, eventWait: eventWaitLimit(), listWait: listWaitLimit()}
	w.metadataOnly = x.metadataOnly(kind)
	w.ctx, w.stop = context.WithCancel(ctx)
	w.fetch = func(ctx context.Context, namespace, name string) (*object.Object, error) {
		ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
		defer cancel()
		return x.client.GetNamed(ctx, cluster.Collection{Kind: kind, Namespace: namespace, Name: name, Metadata: w.metadataOnly})
	}
	w.cause.Store(&ErrStarting)
	w.Reset()
	return w
}

func (x *Index) start(ctx context.Context, kind *kinds.Info, rule *rules.Rule, gated bool) *Watch {
	w := x.newWatch(ctx, kind, rule)
	ctx, w.gated = w.ctx, gated
	go x.client.Follow(ctx, cluster.Collection{Kind: kind, Metadata: w.metadataOnly}, w)
	go w.rejudge(ctx)
	return w
}

// Store returns the records, or nil if the watch is nil or not synced.
func (w *Watch) Store() *graph.Store {
	if w == nil {
		return nil
	}
	return w.synced.Load()
}

// Err returns why the watch is not synced, or nil.
func (w *Watch) Err() error { return *w.cause.Load() }

// SetSynced implements cluster.Follower.
func (w *Watch) SetSynced(err error) {
	if err == nil {
		if w.synced.Load() == nil {
			w.forgetAbsent()
		}
		w.synced.Store(w.store.Load())
	} else {
		w.synced.Store(nil)
	}
	before := *w.cause.Swap(&err)
	if fmt.Sprint(before) != fmt.Sprint(err) {
		w.changed()
	}
}

// forgetAbsent tells the memory of the deletions that no event has reported.
func (w *Watch) forgetAbsent() {
	store := w.store.Load()
	w.memory.ForgetAbsent(w.Kind.GroupKind, w.gated, func(namespace, name string) bool {
		record, omitted := store.Lookup(namespace, name)
		return record != nil || omitted
	})
}

// Reset implements cluster.Follower.
func (w *Watch) Reset() {
	w.progress.Store(nil)
	w.writing.Lock()
	defer w.writing.Unlock()
	w.store.Store(&graph.Store{})
	w.backlogs, w.volatile, w.keptBytes = map[string]*backlog{}, map[object.Key]*object.Object{}, 0
}

// Put implements cluster.Follower.
func (w *Watch) Put(obj *object.Object) {
	w.writing.Lock()
	b := w.enqueue(obj)
	w.writing.Unlock()
	w.await(b, obj.Name)
	w.noteEvent()
}

// keep is the one place where a record enters the store. One that does not fit is read live instead.
func (w *Watch) keep(record *graph.Record, obj *object.Object) {
	w.release(obj.Key)
	if record.Failed {
		w.ScriptErrors.Add(1)
	}
	tooLarge := record.Size() > maxRecordBytes
	if record.Volatile {
		record.Object = obj
		tooLarge = tooLarge || w.keptBytes+len(obj.JSON) > maxKeptBytes
	}
	if w.Kind.GroupKind != kinds.CRD && (tooLarge || !w.hasRoom(record)) {
		// An old past would be wrong for the live reads.
		w.memory.Forget(record.Key, false)
		w.omit(obj.Namespace, obj.Name)
		return
	}
	w.memory.Remember(record.Key, record.Past)
	if record.Volatile {
		w.volatile[record.Key] = obj
		w.keptBytes += len(obj.JSON)
	}
	w.store.Load().Put(record)
}

// hasRoom says whether a record fits beside those of all kinds in its namespace.
func (w *Watch) hasRoom(record *graph.Record) bool {
	if record.Namespace == "" {
		return true
	}
	store := w.store.Load()
	size := store.Size(record.Namespace) + record.Size()
	if old := store.Get(record.Namespace, record.Name); old != nil {
		size -= old.Size()
	}
	for kind, other := range *w.watches.Load() {
		if kind != w.Kind.GroupKind {
			size += other.store.Load().Size(record.Namespace)
		}
	}
	return size <= graph.MaxNamespaceBytes
}

// omit has an object read live.
func (w *Watch) omit(namespace, name string) {
	w.release(object.NewKey(w.Kind.GroupKind, namespace, name))
	w.store.Load().Omit(namespace, name)
}

// judge recovers from a panic, so that one odd object cannot crash the process.
func (w *Watch) judge(obj *object.Object) (record *graph.Record) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("judging an object panicked", "object", obj.String(), "cause", cause)
			state := health.State{Status: health.Unknown, Message: "internal error"}
			record = &graph.Record{Key: obj.Clone(), Verdict: health.Verdict{State: state, Failed: true}}
		}
	}()
	if w.metadataOnly {
		return graph.NewMetadataRecord(w.rule, obj)
	}
	return graph.NewRecord(w.rule, obj, history.Options{Past: w.memory.Past(obj.Key), Now: time.Now(), Versions: w.gated})
}

// Delete implements cluster.Follower.
func (w *Watch) Delete(obj *object.Object) {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.release(obj.Key)
	if b := w.backlogs[obj.Namespace]; b.holds(obj.Name) {
		b.set(obj.Name, waitingObject{deleted: true})
	}
	w.store.Load().Delete(obj.Namespace, obj.Name)
	w.memory.Forget(obj.Clone(), w.gated)
	w.noteEvent()
}

func (w *Watch) release(key object.Key) {
	if kept := w.volatile[key]; kept != nil {
		w.keptBytes -= len(kept.JSON)
		delete(w.volatile, key)
	}
}

func (w *Watch) noteEvent() {
	w.LastEvent.Store(time.Now().Unix())
	if w.Kind.GroupKind == kinds.CRD && w.Store() != nil {
		w.changed()
	}
}

// rejudge runs the scripts that read the clock again, since their verdicts change without an event.
func (w *Watch) rejudge(ctx context.Context) {
	for pause := rejudgeEvery; ; {
		cluster.Sleep(ctx, pause)
		if ctx.Err() != nil {
			return
		}
		started := time.Now()
		w.writing.Lock()
		keys := slices.Collect(maps.Keys(w.volatile))
		w.writing.Unlock()
		for _, key := range keys {
			if b := w.enqueueAgain(key); b != nil {
				w.await(b, key.Name)
			}
		}
		pause = max(rejudgeEvery, 10*time.Since(started))
	}
}

// enqueueAgain queues a kept object, unless it waits already. It returns the backlog if the verdict may
// go out of date meanwhile.
func (w *Watch) enqueueAgain(key object.Key) *backlog {
	w.writing.Lock()
	defer w.writing.Unlock()
	obj := w.volatile[key]
	if obj == nil || w.backlogs[key.Namespace].holds(key.Name) {
		return nil
	}
	b := w.enqueue(obj)
	if w.store.Load().Get(key.Namespace, key.Name).Failed {
		return nil
	}
	return b
}
