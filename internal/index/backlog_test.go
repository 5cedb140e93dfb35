package index

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/memory"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

func inNamespace(namespace, name, state, dependsOn string) *object.Object {
	// The text is valid JSON.
	obj, _ := object.Parse(fmt.Sprintf(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"namespace":%q,"name":%q,"annotations":{%q:%q}},"data":{"state":%q}}`,
		namespace, name, v1alpha1.DependsOnAnnotation, dependsOn, state))
	return obj
}

func TestABacklogDelaysNoOtherNamespaceAndServesNoOldVerdict(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		index, watch := withScript(t, func(obj *object.Object) (health.Result, error) {
			if obj.Namespace == "slow" {
				time.Sleep(700 * time.Millisecond)
			}
			return health.Result{Status: health.Status(obj.Member("data").Get("state").Str)}, nil
		})
		slow := func(name, state string) *object.Object {
			return inNamespace("slow", name, state, strings.Repeat(" ", maxBacklogBytes/10))
		}
		fetched := 0
		watch.fetch = func(_ context.Context, _, name string) (*object.Object, error) {
			fetched++
			return slow(name, "Degraded"), nil
		}
		changed, deleted := slow("29", "Healthy"), slow("3", "Healthy")
		watch.Put(changed)
		time.Sleep(time.Minute)

		started := time.Now()
		for i := range 30 {
			watch.Put(slow(fmt.Sprint(i), "Degraded"))
		}
		watch.Delete(deleted)
		watch.Put(configMap(t, "main", "Degraded"))
		expect(t, index, health.Degraded)
		if delay := time.Since(started); delay > time.Second {
			t.Errorf("the neighbour waited for %v", delay)
		}
		_, err := index.List(t.Context(), graph.Query{Kind: configMaps.GroupKind, Namespace: "slow"})
		if got := status(t, index, changed.Key); got != graph.ErrNotWatched.Error() || err == nil {
			t.Errorf("an object that waits is %s, and listing it gave %v", got, err)
		}

		time.Sleep(time.Minute)
		if got, gone := status(t, index, changed.Key), status(t, index, deleted.Key); got != "Degraded" || gone != "absent" || fetched == 0 || watch.Store().Omitted() != 0 {
			t.Errorf("afterwards: %s and %s, with %d fetched and %d omitted", got, gone, fetched, watch.Store().Omitted())
		}
	})
}

// fill puts 100 MB of annotations into one namespace, and returns the last object.
func fill(watch *Watch) (last *object.Object) {
	for i := range 1000 {
		last = inNamespace("large", fmt.Sprint(i), "up", fmt.Sprint(i, strings.Repeat("x", 100_000)))
		watch.Put(last)
	}
	return last
}

func TestANamespacePastItsMemoryIsReadLive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		index, watch := withScript(t, failsAt(time.Now().Add(time.Hour)))
		last := fill(watch)
		watch.Put(configMap(t, "main", ""))
		expect(t, index, health.Healthy)
		if got, size := status(t, index, last.Key), watch.Store().Size("large"); got != graph.ErrNotWatched.Error() || size > graph.MaxNamespaceBytes {
			t.Errorf("got %s, with %d bytes kept", got, size)
		}
	})
}

func BenchmarkHeapOfALargeNamespace(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	for b.Loop() {
		watch := New(nil, memory.New("", nil), func() {}).newWatch(b.Context(), configMaps, ruleSet("true").For(configMaps.GroupKind))
		before := heap()
		fill(watch)
		b.ReportMetric(heap()-before, "MiB-kept")
		runtime.KeepAlive(watch)
	}
}
