package cluster

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// A watch is authorised only when it starts, so short ones notice a revoked permission.
	// Starting the next costs no list.
	watchLength = 30 * time.Second
	// watchGrace is how long past its end a watch may stay silent before it counts as dead.
	watchGrace = 15 * time.Second

	firstRetry, slowestRetry = 100 * time.Millisecond, 3 * time.Second
)

// Follower is told of a collection, from one goroutine.
type Follower interface {
	// Reset comes before a list: forget every object.
	Reset()
	Put(obj *object.Object)
	Delete(obj *object.Object)
	// InStep gets nil when the follower is up to date, and the cause when it may no longer be.
	InStep(err error)
}

// Follow lists a collection, then watches it, and starts over whenever it must, until ctx ends.
// Unlike an informer it keeps no object, and says when it has fallen out of step.
func (c *Client) Follow(ctx context.Context, of Collection, follower Follower) {
	resourceVersion, retry, logged := "", firstRetry, ""
	for ctx.Err() == nil {
		var err error
		started := time.Now()
		if resourceVersion == "" {
			follower.Reset()
			// Version 0 is served from the API server's cache, and spares etcd.
			resourceVersion, err = readList(ctx, c.collection(of).Param("resourceVersion", "0"), of.Kind, follower.Put)
			if err != nil {
				resourceVersion = ""
			}
		}
		if err == nil {
			err = c.watch(ctx, of, &resourceVersion, follower)
		}
		if ctx.Err() != nil {
			return
		}
		if time.Since(started) > slowestRetry {
			retry = firstRetry
		}
		if err == nil {
			if logged = ""; time.Since(started) > firstRetry {
				continue
			}
		} else {
			follower.InStep(err)
			if !utilnet.IsConnectionRefused(err) && !apierrors.IsTooManyRequests(err) {
				resourceVersion = ""
			}
			if reason := string(apierrors.ReasonForError(err)) + "."; reason != logged {
				logged = reason
				slog.WarnContext(ctx, "a watch is out of step", "resource", of.Kind.Resource().String(), "cause", err)
			}
		}
		Sleep(ctx, wait.Jitter(retry, 0.2))
		retry = min(2*retry, slowestRetry)
	}
}

// Sleep returns after a time, or when ctx ends.
func Sleep(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// watch returns nil when the server ends the watch in good order.
func (c *Client) watch(ctx context.Context, of Collection, resourceVersion *string, follower Follower) error {
	length := wait.Jitter(watchLength, 0.5)
	connection, cancel := context.WithCancel(ctx)
	defer cancel()
	// A follower that is slow to take events is no sign of a dead connection, so each event renews it.
	silence := time.AfterFunc(length+watchGrace, cancel)
	defer silence.Stop()
	body, err := c.collection(of).Param("watch", "true").Param("allowWatchBookmarks", "true").
		Param("resourceVersion", *resourceVersion).Param("timeoutSeconds", strconv.Itoa(int(length.Seconds()))).MaxRetries(0).Stream(connection)
	if err != nil {
		return err
	}
	defer closeBody(body)
	follower.InStep(nil)
	decoder := jsontext.NewDecoder(body, lenient)
	var event struct {
		Type   watch.EventType `json:"type"`
		Object jsontext.Value  `json:"object"`
	}
	for {
		if err := json.UnmarshalDecode(decoder, &event); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		obj, err := object.Parse(string(event.Object))
		if err != nil {
			return err
		}
		switch event.Type {
		case watch.Added, watch.Modified:
			follower.Put(obj)
		case watch.Deleted:
			follower.Delete(obj)
		case watch.Bookmark:
		default:
			failure := &apierrors.StatusError{}
			if err := obj.Decode(&failure.ErrStatus); err != nil {
				return err
			}
			return failure
		}
		*resourceVersion = strings.Clone(obj.ResourceVersion)
		silence.Reset(length + watchGrace)
	}
}
