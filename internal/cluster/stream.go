package cluster

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/healthgate/healthgate/pkg/object"
)

// watchedObject carries raw JSON through the Reflector, which reads only the resource version.
type watchedObject struct {
	metav1.PartialObjectMetadata
	object *object.Object
}

// DeepCopyObject implements runtime.Object. The JSON never changes, so copies share it.
func (w *watchedObject) DeepCopyObject() runtime.Object {
	return &watchedObject{*w.DeepCopy(), w.object}
}

// eventStream is a watch.Decoder that leaves objects as JSON.
type eventStream struct {
	// failed is told why the stream broke. It is not called when the stream ends in good order.
	failed func(error)
	// ended is told when it does.
	ended func()

	of      Collection
	body    io.Closer
	decoder *jsontext.Decoder
	// event is reused, so that its buffer is too.
	event struct {
		Type   watch.EventType `json:"type"`
		Object jsontext.Value  `json:"object"`
	}

	// stall ends the request when the API server is silent past the time when it was due to end it.
	stall  *time.Timer
	due    time.Time
	cancel context.CancelCauseFunc
	done   <-chan struct{}
	// cancelled returns why the request was ended from this side, or nil.
	cancelled func() error
}

func (c *Client) openWatch(ctx context.Context, of Collection, resourceVersion string, length time.Duration) (*eventStream, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	s := &eventStream{of: of, done: ctx.Done(), cancel: cancel, cancelled: func() error { return context.Cause(ctx) }}
	s.stall = time.AfterFunc(min(length, activeWatchLength)+watchGrace, func() { cancel(errStalled) })
	defer s.stall.Stop()
	body, err := of.accept(c.collection(of), "").Param("watch", "true").Param("allowWatchBookmarks", "true").
		Param("resourceVersion", resourceVersion).Param("timeoutSeconds", strconv.Itoa(int(length.Seconds()))).MaxRetries(0).Stream(ctx)
	if err != nil {
		defer cancel(nil)
		return nil, cmp.Or(s.cancelled(), err)
	}
	s.body, s.decoder, s.due = body, jsontext.NewDecoder(body, lenient), time.Now().Add(length)
	return s, nil
}

// Decode implements watch.Decoder.
func (s *eventStream) Decode() (watch.EventType, runtime.Object, error) {
	obj, err := s.next()
	if errors.Is(err, io.EOF) {
		s.ended()
		return "", nil, io.EOF
	}
	if err != nil {
		err = cmp.Or(s.cancelled(), err)
		// A stream that was closed from this side has not failed, and may already have a successor.
		if !errors.Is(err, context.Canceled) && !errors.Is(err, errRenewed) {
			s.failed(err)
		}
		// After these, the Reflector is to go on from its last version, without a list.
		if errors.Is(err, errRenewed) || errors.Is(err, errStalled) {
			return "", nil, io.EOF
		}
		if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
			return watch.Error, &status.ErrStatus, nil
		}
		return "", nil, err
	}
	watched := &watchedObject{object: obj}
	// The Reflector keeps the version, which must not keep the whole object alive.
	watched.ResourceVersion = strings.Clone(obj.ResourceVersion)
	return s.event.Type, watched, nil
}

func (s *eventStream) next() (*object.Object, error) {
	// The timer runs only during a read, because a slow follower is no sign of a dead connection.
	s.stall.Reset(max(time.Until(s.due), 0) + watchGrace)
	defer s.stall.Stop()
	if err := json.UnmarshalDecode(s.decoder, &s.event); err != nil {
		return nil, err
	}
	if s.event.Type != watch.Error {
		return s.of.parse(string(s.event.Object))
	}
	failure := &apierrors.StatusError{}
	if err := json.Unmarshal(s.event.Object, &failure.ErrStatus); err != nil {
		return nil, err
	}
	return nil, failure
}

// Close implements watch.Decoder.
func (s *eventStream) Close() {
	s.cancel(nil)
	closeBody(s.body)
}
