package cluster

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// A list that fails more slowly than this has cost the API server work, like one that succeeds.
	slowFailure = time.Second
	// Only a watch that stays open this long resets the backoffs.
	stableWatch = 10 * time.Second
)

var (
	// retryBackoff is for cheap failures. It stays short, so that a repair is soon noticed.
	retryBackoff = wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.2, Steps: math.MaxInt, Cap: 3 * time.Second}
	// relistBackoff is for attempts that cost a list.
	relistBackoff = wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.2, Steps: math.MaxInt, Cap: 2 * time.Minute}

	errWatchEnded = errors.New("the API server ended the watch early")
)

// Follower receives the objects of a collection, one call at a time.
type Follower interface {
	// Reset comes before each list, while the follower is not synced. It must forget every object.
	Reset()
	Put(obj *object.Object)
	Delete(obj *object.Object)
	// SetSynced gets nil when the follower is up to date, and the cause when it may no longer be.
	SetSynced(err error)
}

// Follow lists and watches a collection with client-go's Reflector, until ctx ends. Unlike an
// informer, it keeps no object and reports when it is not synced.
func (c *Client) Follow(ctx context.Context, of Collection, follower Follower) {
	store := &followerStore{follower: follower, resource: of.Kind.Resource().String(), done: ctx.Done()}
	source := &listWatcher{client: c, of: of, store: store, retry: retryBackoff, relist: relistBackoff}
	reflector := cache.NewReflectorWithOptions(source, &watchedObject{}, store, cache.ReflectorOptions{Name: store.resource, Backoff: new(retryBackoff)})
	// The Reflector would log each retry. The store logs each cause once.
	ctx = klog.NewContext(ctx, logr.Discard())
	for ctx.Err() == nil {
		// The error says nothing new: lists and watches report their own failures to the store.
		_ = reflector.ListAndWatchWithContext(ctx)
		if ctx.Err() != nil {
			return
		}
		store.setSynced(cmp.Or(store.err(), errWatchEnded))
		Sleep(ctx, source.nextPause())
	}
}

// listWatcher is the Reflector's source.
type listWatcher struct {
	client *Client
	of     Collection
	store  *followerStore

	retry, relist wait.Backoff
	// listed says that the current attempt has cost a list.
	listed bool
	// refused holds the options of the last watch, if the API server did not allow it.
	refused *metav1.ListOptions
	// stalled says that a watch has stalled, and none has ended in good order since.
	stalled atomic.Bool
	// interrupted says that the last watch was ended early, to be checked.
	interrupted atomic.Bool
}

// nextPause ends an attempt, and returns how long to wait before the next.
func (l *listWatcher) nextPause() time.Duration {
	if l.store.takeStable() {
		l.retry, l.relist = retryBackoff, relistBackoff
	}
	if l.listed {
		l.listed = false
		return l.relist.Step()
	}
	return l.retry.Step()
}

// ListWithContext streams the items to the follower and returns a list without any, because the
// Reflector would hold them all in memory at once.
func (l *listWatcher) ListWithContext(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
	if err := l.stillRefused(ctx); err != nil {
		return nil, err
	}
	l.store.deliver(Follower.Reset)
	started := time.Now()
	// The Reflector's page size is ignored: a list without one is served from the API server's cache.
	request := l.client.collection(l.of).Param("resourceVersion", options.ResourceVersion).MaxRetries(0)
	resourceVersion, err := readList(ctx, request, l.of, l.store.put)
	l.listed = l.listed || err == nil || time.Since(started) > slowFailure
	if err != nil {
		l.store.setSynced(err)
		return nil, err
	}
	l.store.UpdateResourceVersion(resourceVersion)
	return &metav1.List{ListMeta: metav1.ListMeta{ResourceVersion: resourceVersion}}, nil
}

// stillRefused tries a refused watch again. A list is of no use until a watch can follow it.
func (l *listWatcher) stillRefused(ctx context.Context) error {
	if l.refused == nil {
		return nil
	}
	stream, err := l.client.openWatch(ctx, l.of, l.refused.ResourceVersion, checkWatchLength)
	if isRefusal(err) {
		return err
	}
	if err == nil {
		stream.Close()
	}
	l.refused = nil
	return nil
}

func isRefusal(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsMethodNotSupported(err)
}

// WatchWithContext starts a watch, and calls the follower synced once the API server has accepted it.
// After a stall, that takes a whole watch.
func (l *listWatcher) WatchWithContext(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	renewals, length := l.client.renewals.Load(), l.nextLength()
	stream, err := l.client.openWatch(ctx, l.of, options.ResourceVersion, length)
	// A list would only add to the load of an API server that does not answer.
	for errors.Is(err, errStalled) {
		l.failed(err)
		length = l.nextLength()
		stream, err = l.client.openWatch(ctx, l.of, options.ResourceVersion, length)
	}
	if err != nil || !l.stalled.Load() {
		l.store.setSynced(err)
	}
	if isRefusal(err) {
		l.refused = &options
	}
	if err != nil {
		return nil, err
	}
	// The Reflector does not say when a watch breaks, so the stream does.
	stream.failed, stream.ended = l.failed, l.ended
	if length > activeWatchLength {
		go l.renewOnDemand(stream, renewals)
	}
	reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")
	return watch.NewStreamWatcherWithLogger(klog.FromContext(ctx), stream, reporter), nil
}

// IsWatchListSemanticsUnSupported makes the Reflector use a plain list. For a streaming list it
// gathers every object before it hands on the first, and older API servers have none.
func (*listWatcher) IsWatchListSemanticsUnSupported() bool { return true }

// List and Watch complete cache.ListerWatcher. The Reflector calls their variants with a context.

func (l *listWatcher) List(options metav1.ListOptions) (runtime.Object, error) {
	return l.ListWithContext(context.Background(), options)
}

func (l *listWatcher) Watch(options metav1.ListOptions) (watch.Interface, error) {
	return l.WatchWithContext(context.Background(), options)
}
