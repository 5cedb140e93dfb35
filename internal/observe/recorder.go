package observe

import (
	"context"
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
)

const (
	eventTimeout = 10 * time.Second
	// rememberedEvents bounds the memory of aggregation. Older Events are written anew.
	rememberedEvents = 1024
	// flushReason marks the end of the queue. An Event with it is never written.
	flushReason = "Flush"
)

// recorder is client-go's Event recorder, with a queue of its own that it can flush.
type recorder struct {
	record.EventRecorder
	broadcaster record.EventBroadcaster
	flushed     chan struct{}
}

// newRecorder returns a recorder that combines many Events with the same aggregate key into one.
func newRecorder(api coreclient.EventsGetter, aggregateKey record.EventAggregatorKeyFunc) *recorder {
	broadcaster := record.NewBroadcaster(record.WithCorrelatorOptions(record.CorrelatorOptions{
		LRUCacheSize: rememberedEvents, KeyFunc: aggregateKey,
		// The findings of one request are never combined with each other.
		MaxEvents: eventsPerRequest + 1,
		// This turns off client-go's limit for each object, under which warnings could crowd out a denial.
		BurstSize: math.MaxInt32, QPS: math.MaxInt32,
	}))
	r := &recorder{broadcaster: broadcaster, flushed: make(chan struct{})}
	// An ObjectReference needs no scheme.
	r.EventRecorder = broadcaster.NewRecorder(runtime.NewScheme(), corev1.EventSource{Component: "healthgate"})
	broadcaster.StartRecordingToSink(sink{api, r.flushed})
	return r
}

// stop waits until the queued Events are written, or ctx ends. The broadcaster alone would drop them.
func (r *recorder) stop(ctx context.Context) {
	defer r.broadcaster.Shutdown()
	r.Event(&corev1.ObjectReference{}, corev1.EventTypeNormal, flushReason, "")
	select {
	case <-r.flushed:
	case <-ctx.Done():
	}
}

// sink is a record.EventSink whose writes time out, so that one cannot block the queue for good.
type sink struct {
	api     coreclient.EventsGetter
	flushed chan<- struct{}
}

func (s sink) Create(event *corev1.Event) (*corev1.Event, error) {
	if event.Reason == flushReason {
		close(s.flushed)
		return event, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), eventTimeout)
	defer cancel()
	return s.api.Events(event.Namespace).Create(ctx, event, metav1.CreateOptions{})
}

func (s sink) Update(event *corev1.Event) (*corev1.Event, error) {
	ctx, cancel := context.WithTimeout(context.Background(), eventTimeout)
	defer cancel()
	return s.api.Events(event.Namespace).Update(ctx, event, metav1.UpdateOptions{})
}

func (s sink) Patch(event *corev1.Event, patch []byte) (*corev1.Event, error) {
	ctx, cancel := context.WithTimeout(context.Background(), eventTimeout)
	defer cancel()
	return s.api.Events(event.Namespace).Patch(ctx, event.Name, types.StrategicMergePatchType, patch, metav1.PatchOptions{})
}
