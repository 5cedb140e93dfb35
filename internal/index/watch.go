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

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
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

	rule    *rules.Rule
	changed func()
	stop    context.CancelFunc
	// synced is the store while it is up to date. Otherwise it is nil, and cause says why.
	synced atomic.Pointer[graph.Store]
	cause  atomic.Pointer[error]

	writing   sync.Mutex
	store     *graph.Store
	volatile  map[object.Key]*object.Object
	keptBytes int
}

func newWatch(kind *kinds.Info, rule *rules.Rule, changed func()) *Watch {
	w := &Watch{Kind: kind, Started: time.Now(), rule: rule, changed: changed}
	w.cause.Store(&ErrStarting)
	return w
}

func (x *Index) start(ctx context.Context, kind *kinds.Info, rule *rules.Rule) *Watch {
	w := newWatch(kind, rule, x.changed)
	ctx, w.stop = context.WithCancel(ctx)
	go x.client.Follow(ctx, cluster.Collection{Kind: kind}, w)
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
		w.synced.Store(w.store)
	} else {
		w.synced.Store(nil)
	}
	before := *w.cause.Swap(&err)
	if fmt.Sprint(before) != fmt.Sprint(err) {
		w.changed()
	}
}

// Reset implements cluster.Follower.
func (w *Watch) Reset() {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.store, w.volatile, w.keptBytes = &graph.Store{}, map[object.Key]*object.Object{}, 0
}

// Put implements cluster.Follower.
func (w *Watch) Put(obj *object.Object) {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.put(obj)
	w.noteEvent()
}

func (w *Watch) put(obj *object.Object) {
	w.release(obj.Key)
	record := w.judge(obj)
	if record.Failed {
		w.ScriptErrors.Add(1)
	}
	if record.Volatile && w.keptBytes+len(obj.JSON) <= maxKeptBytes {
		record.Object, w.volatile[obj.Key] = obj, obj
		w.keptBytes += len(obj.JSON)
	}
	w.store.Put(record)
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
	return graph.NewRecord(w.rule, obj)
}

// Delete implements cluster.Follower.
func (w *Watch) Delete(obj *object.Object) {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.release(obj.Key)
	w.store.Delete(obj.Namespace, obj.Name)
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
			w.writing.Lock()
			if obj := w.volatile[key]; obj != nil && ctx.Err() == nil {
				w.put(obj)
			}
			w.writing.Unlock()
		}
		pause = max(rejudgeEvery, 10*time.Since(started))
	}
}
