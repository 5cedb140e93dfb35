package history_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
)

func TestAges(t *testing.T) {
	pods := map[string]kind{"Deployment": deployment, "StatefulSet": statefulSet, "EndpointSlice": endpointSlice}
	workloads := map[string]kind{"Deployment": deployment, "StatefulSet": statefulSet}
	all := map[string]kind{"Deployment": deployment, "StatefulSet": statefulSet, "EndpointSlice": endpointSlice, "Gateway": gateway}
	none := shape{version: 1}
	flaps := slices.Repeat([]step{{down(1), 235 * time.Second}, {up(1), 5 * time.Second}}, 3)
	for _, c := range []struct {
		name   string
		kinds  map[string]kind
		steps  []step
		status health.Status
		age    time.Duration
	}{
		{"a rewrite keeps a failure's age", all, []step{{down(1), 11 * minute}, {down(1), 0}}, health.Degraded, 11 * minute},
		{"a rewrite keeps the age of health", all, []step{{up(1), hour}, {up(1), 0}}, health.Healthy, hour},
		{"a new route keeps it", map[string]kind{"Gateway": gateway}, []step{{up(1), hour}, {shape{version: 1, want: 2, ready: 1}, 0}}, health.Healthy, hour},
		{"a replaced pod keeps a failure's age", map[string]kind{"EndpointSlice": endpointSlice}, []step{{up(1), hour}, {down(1), 11 * minute}, {none, 5 * time.Second}, {down(1), 55 * time.Second}}, health.Degraded, 12 * minute},
		{"a recovery counts at once", all, []step{{down(1), hour}, {up(1), 0}}, health.Healthy, 0},
		{"five seconds up restart no clock", all, append(flaps, step{down(1), 0}), health.Degraded, 12 * minute},
		{"a minute up does", all, []step{{down(1), hour}, {up(1), minute}, {down(1), minute}}, health.Progressing, minute},
		{"an outage has two minutes", pods, []step{{up(1), hour}, {down(1), 119 * time.Second}}, health.Progressing, 119 * time.Second},
		{"and no more", pods, []step{{up(1), hour}, {down(1), 2 * minute}}, health.Degraded, 2 * minute},
		{"a start has ten minutes", all, []step{{down(1), 9 * minute}}, health.Progressing, 9 * minute},
		{"and no longer", all, []step{{down(1), 10 * minute}}, health.Degraded, 10 * minute},
		{"a new spec is a start", workloads, []step{{up(1), hour}, {down(1), hour}, {down(2), 9 * minute}}, health.Progressing, 9 * minute},
		{"so is scaling up from zero", pods, []step{{up(1), hour}, {none, hour}, {down(1), 9 * minute}}, health.Progressing, 9 * minute},
		{"also after a failure", pods, []step{{up(1), hour}, {down(1), hour}, {none, hour}, {down(1), 9 * minute}}, health.Progressing, 9 * minute},
		{"scaling is no break", workloads, []step{{up(1), hour}, {shape{version: 1, want: 3, ready: 1}, minute}, {shape{version: 1, want: 3, ready: 3}, 0}}, health.Healthy, 61 * minute},
	} {
		for name, k := range c.kinds {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				w := newWorld(t, k).play(c.steps)
				if got := w.verdict.At(w.now); got.Status != c.status || w.now.Sub(got.Since) != c.age {
					t.Errorf("%s for %s, want %s for %s", got.Status, w.now.Sub(got.Since), c.status, c.age)
				}
			})
		}
	}
}

func TestSoaks(t *testing.T) {
	none := shape{version: 2}
	attempts := []step{{up(2), hour}}
	for version := range 40 {
		attempts = append(attempts, step{starting(3 + version), minute})
	}
	for _, c := range []struct {
		name  string
		steps []step
		// soaked is that of web:2.
		soaked time.Duration
	}{
		{"it begins with the first ready pod", []step{{up(1), hour}, {starting(2), minute}, {up(2), 5 * minute}}, 5 * minute},
		{"no pod soaks nothing", []step{{none, day}}, 0},
		{"nor does that time count later", []step{{none, day}, {up(2), minute}}, minute},
		{"scaling to zero ends a run", []step{{up(2), hour}, {none, day}, {down(2), minute}, {up(2), minute}}, hour},
		{"scaling up is no break", []step{{up(2), hour}, {shape{version: 2, want: 3, ready: 1}, minute}, {shape{version: 2, want: 3, ready: 3}, minute}}, 62 * minute},
		{"runs do not add up", []step{{up(2), hour}, {down(2), minute}, {up(2), 40 * minute}}, hour},
		{"it counts for 30 days", []step{{up(2), hour}, {up(3), 30 * day}, {up(3), 0}}, hour},
		{"and no longer", []step{{up(2), hour}, {up(3), 30*day + time.Second}}, 0},
		{"a rollback from it voids it", []step{{up(1), hour}, {up(2), hour}, {up(1), minute}}, 0},
		{"a rollback to it does not", []step{{up(2), hour}, {starting(3), minute}, {up(2), minute}}, hour},
		{"a failure voids it", []step{{up(2), hour}, {down(2), 3 * minute}, {up(3), minute}}, 0},
		{"only the run after a failure counts", []step{{up(2), hour}, {down(2), 3 * minute}, {up(2), 5 * minute}}, 5 * minute},
		{"the next image's failure does not", []step{{up(2), hour}, {down(3), hour}, {down(3), 0}}, hour},
		{"nor do many attempts", attempts, hour},
	} {
		for name, k := range map[string]kind{"Deployment": deployment, "StatefulSet": statefulSet} {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				w := newWorld(t, k).play(c.steps)
				if got := history.Soaked(history.SoakOf(w.past, "web:2"), w.now); got != c.soaked {
					t.Errorf("soaked for %s, want %s", got, c.soaked)
				}
			})
		}
	}
}

func TestDirections(t *testing.T) {
	attempts := []step{{up(1), hour}}
	for version := range 20 {
		attempts = append(attempts, step{down(2 + version), minute})
	}
	for _, c := range []struct {
		name  string
		steps []step
		to    int
		want  history.Direction
	}{
		{"an earlier spec", []step{{up(1), hour}, {up(2), hour}}, 1, history.Back},
		{"an unknown one", []step{{up(1), hour}, {up(2), hour}}, 3, history.New},
		{"the running one", []step{{up(1), hour}, {up(2), hour}}, 2, history.New},
		{"one that never worked", []step{{down(1), hour}, {up(2), hour}}, 1, history.New},
		{"the one rolled back from", []step{{up(1), hour}, {up(2), hour}, {up(1), hour}}, 2, history.Forward},
		{"after 7 days", []step{{up(1), 90 * day}, {up(2), 7 * day}}, 1, history.Back},
		{"after more", []step{{up(1), hour}, {up(2), 7*day + time.Second}}, 1, history.New},
		{"after many attempts", attempts, 1, history.Back},
	} {
		for name, k := range map[string]kind{"Deployment": deployment, "Gateway": gateway} {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				w := newWorld(t, k).play(c.steps)
				if got := history.DirectionOf(history.VersionOf(w.object(w.shape)), history.VersionOf(w.object(up(c.to))), w.past.Versions, w.now); got != c.want {
					t.Errorf("direction %d, want %d", got, c.want)
				}
			})
		}
	}
}

func TestDeletion(t *testing.T) {
	w := newWorld(t, deployment).stay(up(1), 90*day)
	gone := history.Deleted(w.past, w.now)
	for _, c := range []struct {
		after       time.Duration
		replacement bool
		want        history.Direction
	}{{5 * minute, true, history.Back}, {6 * minute, false, history.Back}, {8 * day, false, history.New}} {
		now := w.now.Add(c.after)
		got := history.DirectionOf(v1alpha1.Version{}, history.VersionOf(w.object(up(1))), gone.Versions, now)
		if got != c.want || history.JustExisted(gone, now) != c.replacement || history.Remembers(gone, now) != (c.want == history.Back) {
			t.Errorf("after %s: direction %d, replacement %t", c.after, got, history.JustExisted(gone, now))
		}
	}
}

func TestNamesakeStartsAfresh(t *testing.T) {
	w := newWorld(t, deployment).stay(up(1), hour).stay(down(1), hour)
	w.uid++
	if got := w.stay(down(1), 9*minute).verdict.At(w.now); got.Status != health.Progressing {
		t.Errorf("it is %s", got.Status)
	}
}

func TestPastIsBoundedAndSteady(t *testing.T) {
	w := newWorld(t, deployment)
	for version := range 100 {
		w.stay(starting(version), minute).stay(up(version), minute)
	}
	past := w.past
	if len(past.Changes) != 5 || len(past.Versions) != 10 || len(past.Soaks) != 24 {
		t.Errorf("%d changes, %d versions, %d soaks", len(past.Changes), len(past.Versions), len(past.Soaks))
	}
	if w.stay(w.shape, hour).stay(w.shape, 0).past != past {
		t.Error("the past changed although the object did not")
	}
}

func TestRevertedSidecarVoidsOnlyItsOwnSoak(t *testing.T) {
	w := newWorld(t, deployment)
	for version, sidecar := range []string{"proxy:1", "proxy:2", "proxy:1"} {
		rule, obj := w.object(up(version))
		_, w.past = history.Observe(rule, obj, append(rule.Images(obj), sidecar), history.Options{Past: w.past, Now: w.now})
		w.now = w.now.Add(hour)
	}
	for image, want := range map[string]time.Duration{"web:1": hour, "proxy:2": 0} {
		if got := history.Soaked(history.SoakOf(w.past, image), w.now); got != want {
			t.Errorf("%s soaked for %s, want %s", image, got, want)
		}
	}
}

// A request and a watch may see one object in different versions of its API.
func TestSpecIgnoresTheAPIVersion(t *testing.T) {
	beta := func(s shape, metadata, now string) string {
		return strings.Replace(gateway(s, metadata, now), "/v1", "/v1beta1", 1)
	}
	if history.SpecOf(newWorld(t, gateway).object(up(1))) != history.SpecOf(newWorld(t, beta).object(up(1))) {
		t.Error("the digests differ")
	}
}
