package cluster

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// A selection of up to maxPlainList objects is listed whole. One of up to maxMetadataList is
	// compared with a list of its metadata. A larger one gets the changes since the cache's version.
	maxPlainList    = 32
	maxMetadataList = 1000
	// maxChangedGets is how many changed objects are read one by one. More are listed.
	maxChangedGets = 16
	// replayLength is the shortest watch that the API server offers.
	replayLength = time.Second
	// replayGathering is how long a replay waits for more requests to share it.
	replayGathering = 100 * time.Millisecond
)

// errNotCurrent says that a cheap read could not show a selection to be current.
var errNotCurrent = errors.New("the cached selection is not known to be current")

// cachedSelection is what a watch held of a query. It has every change up to its version.
type cachedSelection struct {
	query   graph.Query
	records graph.Selection
	version string
}

func (r *Reader) cached(what read, query graph.Query) cachedSelection {
	cached := cachedSelection{query: query}
	if r.Cached != nil && !what.whole && !what.Metadata && !query.AllNamespaces {
		cached.records, cached.version = r.Cached(what.rule, query)
	}
	return cached
}

func (c cachedSelection) replayable() bool {
	return c.version != "" && len(c.records) > maxMetadataList &&
		!slices.ContainsFunc(c.records, func(record *graph.Record) bool { return !reusable(record) })
}

func (c cachedSelection) byName() map[string]*graph.Record {
	records := make(map[string]*graph.Record, len(c.records))
	for _, record := range c.records {
		records[record.Name] = record
	}
	return records
}

// list collects a collection as it is now, by the cheapest read that shows that.
func (r *Reader) list(ctx context.Context, query graph.Query, found *collector) error {
	what := found.what
	records, err := r.refresh(ctx, what, r.cached(what, query))
	if errors.Is(err, errNotCurrent) {
		return r.Client.List(ctx, what.Collection, found.add)
	}
	for _, record := range records {
		found.keep(record)
	}
	return err
}

func (r *Reader) refresh(ctx context.Context, what read, cached cachedSelection) (graph.Selection, error) {
	if cached.replayable() {
		// Whatever went wrong, a list either does without it or reports it.
		if records, err := r.replay(ctx, what, cached); err == nil {
			return records, nil
		}
	}
	if len(cached.records) > maxPlainList {
		return r.compare(ctx, what, cached)
	}
	return nil, errNotCurrent
}

// compare lists the metadata, and reads the objects whose version is not the cached one.
func (r *Reader) compare(ctx context.Context, what read, cached cachedSelection) (records graph.Selection, err error) {
	known, metadata := cached.byName(), what.Collection
	metadata.Metadata = true
	var changed []object.Key
	err = r.Client.List(ctx, metadata, func(obj *object.Object) {
		if record := known[obj.Name]; reusable(record) && record.ResourceVersion == obj.ResourceVersion {
			records = append(records, record)
		} else {
			changed = append(changed, obj.Clone())
		}
	})
	if err != nil {
		return nil, err
	}
	if len(changed) > maxChangedGets {
		return nil, errNotCurrent
	}
	for _, key := range changed {
		obj, err := r.Client.Get(ctx, what.Kind, key.Namespace, key.Name)
		if err != nil {
			return nil, errNotCurrent
		}
		if record := r.selected(what, cached.query, obj); record != nil {
			records = append(records, record)
		}
	}
	return records, nil
}

// selected returns the record of an object, or nil if there is none or the query does not select it.
func (r *Reader) selected(what read, query graph.Query, obj *object.Object) *graph.Record {
	if obj == nil || query.Selector != nil && !query.Selector.Matches(obj.Labels) {
		return nil
	}
	return r.record(what, obj)
}

// replay applies the changes since the cache's version to its records.
func (r *Reader) replay(ctx context.Context, what read, cached cachedSelection) (graph.Selection, error) {
	// The watch has no selector, because a change to any object shows how far it has come.
	of := Collection{Kind: what.Kind, Namespace: what.Namespace}
	records := cached.byName()
	err := r.Client.changesSince(ctx, of, cached.version, func(change watch.EventType, obj *object.Object) {
		delete(records, obj.Name)
		if change == watch.Deleted {
			return
		}
		if record := r.selected(what, cached.query, obj); record != nil {
			records[record.Name] = record
		}
	})
	return slices.Collect(maps.Values(records)), err
}

// changesSince passes on every change between a version and now, or fails.
func (c *Client) changesSince(ctx context.Context, of Collection, version string, each func(watch.EventType, *object.Object)) error {
	now, err := c.latestVersion(ctx, of)
	if err != nil || reached(version, now) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*replayLength)
	defer cancel()
	quietSince := time.Now()
	stream, err := c.openWatch(ctx, of, version, replayLength)
	if err != nil {
		return err
	}
	defer stream.Close()
	for started := quietSince; ; quietSince = time.Now() {
		obj, err := stream.next()
		// A quiet kind has no later change to end the replay, and a bookmark takes too long. But a watch
		// starts with all that the API server's cache holds, so one that ran its whole length and had
		// long been quiet has left nothing out.
		if errors.Is(err, io.EOF) && time.Since(started) >= replayLength && time.Since(quietSince) >= replayLength/2 {
			return nil
		}
		if err != nil {
			return err
		}
		if stream.event.Type != watch.Bookmark {
			each(stream.event.Type, obj)
		}
		if reached(obj.ResourceVersion, now) {
			return nil
		}
	}
}

// latestVersion returns a collection's version without its objects. Where the API server can, it makes
// its own cache catch up first.
func (c *Client) latestVersion(ctx context.Context, of Collection) (string, error) {
	// Any name will do. A list of one name is a single look-up.
	of.Name, of.Metadata = "healthgate", true
	return readList(ctx, c.collection(of), of, func(*object.Object) {})
}

// reached is false for versions that cannot be compared, as an aggregated API's may be.
func reached(version, wanted string) bool {
	order, err := resourceversion.CompareResourceVersion(version, wanted)
	return err == nil && order >= 0
}
