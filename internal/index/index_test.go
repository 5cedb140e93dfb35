package index

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/memory"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/test/harness"
)

var (
	configMaps = &kinds.Info{GroupKind: schema.GroupKind{Kind: "ConfigMap"}, Version: "v1", Plural: "configmaps", Namespaced: true}
	key        = object.NewKey(configMaps.GroupKind, "default", "main")
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// judgeFunc stands in for a health script.
type judgeFunc func(*object.Object) (health.Result, error)

func (f judgeFunc) Evaluate(obj *object.Object) (health.Result, error) { return f(obj) }

// ruleSet judges ConfigMaps Healthy where an expression holds, and else Degraded.
func ruleSet(healthy string) *rules.Set {
	rule := v1alpha1.HealthRule{Spec: v1alpha1.RuleSpec{
		Target: v1alpha1.GroupKind{Kind: "ConfigMap"},
		Health: &v1alpha1.Health{CEL: &v1alpha1.HealthExpressions{Current: healthy, Failed: "!(" + healthy + ")"}},
	}}
	rule.Name, rule.UID = "configmaps", types.UID(healthy)
	return rules.NewSet([]v1alpha1.HealthRule{rule}, nil)
}

// detached returns an index with one watch, which the test feeds in place of a Reflector.
func detached(t *testing.T, kind *kinds.Info, rule *rules.Rule, changed func()) (*Index, *Watch) {
	index := New(nil, memory.New("", nil), changed)
	watch := index.newWatch(t.Context(), kind, rule)
	index.watches.Store(&map[schema.GroupKind]*Watch{kind.GroupKind: watch})
	return index, watch
}

func configMap(t *testing.T, name, state string) *object.Object {
	t.Helper()
	obj, err := object.Parse(fmt.Sprintf(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"namespace":"default","name":%q},"data":{"state":%q}}`, name, state))
	must(t, err)
	return obj
}

// status gives the index's answer about an object as one word, or its error.
func status(t *testing.T, index *Index, key object.Key) string {
	record, err := index.Get(t.Context(), key)
	if err != nil {
		return err.Error()
	} else if record == nil {
		return "absent"
	}
	return string(record.Status)
}

func expect(t *testing.T, index *Index, want any) {
	t.Helper()
	if got := status(t, index, key); got != fmt.Sprint(want) {
		t.Errorf("got %s, want %v", got, want)
	}
}

func TestAWatchAnswersOnlyWhileItIsSynced(t *testing.T) {
	changes, rule := 0, ruleSet(`data.state == "up"`).For(configMaps.GroupKind)
	index, watch := detached(t, configMaps, rule, func() { changes++ })
	watch.Put(configMap(t, "main", "up"))
	expect(t, index, graph.ErrNotWatched)
	if !errors.Is(watch.Err(), ErrStarting) {
		t.Errorf("before the first list ends: got %v", watch.Err())
	}

	watch.SetSynced(nil)
	expect(t, index, health.Healthy)
	watch.Put(configMap(t, "main", "down"))
	expect(t, index, health.Degraded)
	if selection, err := index.List(t.Context(), graph.Query{Kind: configMaps.GroupKind, Namespace: "default"}); err != nil || len(selection) != 1 {
		t.Errorf("listed %v: %v", selection, err)
	}
	if index.Judged(rule, key) == nil || index.Judged(ruleSet("true").For(configMaps.GroupKind), key) != nil {
		t.Error("a record must be reused for the rule that made it, and for no other")
	}

	broken := errors.New("the watch broke")
	watch.SetSynced(broken)
	watch.SetSynced(broken)
	expect(t, index, graph.ErrNotWatched)
	if _, err := index.List(t.Context(), graph.Query{Kind: configMaps.GroupKind}); !errors.Is(err, graph.ErrNotWatched) || !errors.Is(watch.Err(), broken) {
		t.Errorf("listing gave %v, and the cause is %v", err, watch.Err())
	}

	watch.Reset()
	watch.SetSynced(nil)
	watch.SetSynced(nil)
	expect(t, index, "absent")
	if changes != 3 {
		t.Errorf("reported %d changes, want one for each change of state", changes)
	}
}

func TestAChangedCRDIsReportedButNotEachOfAList(t *testing.T) {
	changes := 0
	_, watch := detached(t, cluster.CRDs, rules.NewSet(nil, nil).For(kinds.CRD), func() { changes++ })
	crd, err := object.Parse(`{"metadata":{"name":"gadgets.example.com"}}`)
	must(t, err)
	watch.Put(crd)
	watch.SetSynced(nil)
	watch.Put(crd)
	watch.Delete(crd)
	if changes != 3 {
		t.Errorf("reported %d changes, want 3", changes)
	}
}

func withScript(t *testing.T, script judgeFunc) (*Index, *Watch) {
	rule := *ruleSet("true").For(configMaps.GroupKind)
	rule.Evaluator = script
	index, watch := detached(t, configMaps, &rule, func() {})
	watch.SetSynced(nil)
	return index, watch
}

func TestAScriptThatPanicsGivesUnknown(t *testing.T) {
	index, watch := withScript(t, func(*object.Object) (health.Result, error) { panic("a bug") })
	watch.Put(configMap(t, "main", ""))
	expect(t, index, health.Unknown)
	if got := watch.ScriptErrors.Load(); got != 1 {
		t.Errorf("counted %d script errors", got)
	}
}

// failsAt is a script that reads the clock.
func failsAt(deadline time.Time) judgeFunc {
	return func(*object.Object) (result health.Result, err error) {
		result.Status, result.ReadClock = health.Healthy, true
		if time.Now().After(deadline) {
			result.Status = health.Degraded
		}
		return result, nil
	}
}

func TestAScriptThatReadsTheClockRunsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		index, watch := withScript(t, failsAt(time.Now().Add(time.Minute)))
		go watch.rejudge(t.Context())
		watch.Put(configMap(t, "main", ""))
		expect(t, index, health.Healthy)
		time.Sleep(time.Minute + 2*rejudgeEvery)
		expect(t, index, health.Degraded)
		watch.Delete(configMap(t, "main", ""))
		time.Sleep(2 * rejudgeEvery)
		expect(t, index, "absent")
	})
}

func TestAnObjectThatCannotBeKeptForItsScriptIsReadLive(t *testing.T) {
	index, watch := withScript(t, failsAt(time.Now().Add(time.Hour)))
	half := strings.Repeat("x", graph.MaxNamespaceBytes/2)
	watch.Put(configMap(t, "other", half))
	watch.Put(configMap(t, "main", half))
	expect(t, index, graph.ErrNotWatched)
	watch.Delete(configMap(t, "other", ""))
	watch.Put(configMap(t, "main", half))
	watch.Put(configMap(t, "main", half))
	expect(t, index, health.Healthy)
}

func TestSetFollowsKindsAndRules(t *testing.T) {
	ctx := t.Context()
	server, err := harness.Start(ctx)
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	client, err := cluster.NewClient(server.Config)
	must(t, err)
	index := New(client, memory.New("", nil), func() {})
	await := func(want health.Status) {
		t.Helper()
		must(t, harness.Await(ctx, func() error {
			if got := status(t, index, key); got != string(want) {
				return fmt.Errorf("got %s, want %s", got, want)
			}
			return nil
		}))
	}
	must(t, harness.Await(ctx, func() error { return server.Apply(ctx, configMap(t, "main", "up").JSON) }))

	set, wanted := ruleSet(`data.state == "up"`), []*kinds.Info{configMaps}
	index.Set(ctx, wanted, set)
	await(health.Healthy)
	must(t, server.Apply(ctx, configMap(t, "main", "down").JSON))
	await(health.Degraded)

	first := index.Watch(configMaps.GroupKind)
	index.Set(ctx, wanted, set)
	if index.Watch(configMaps.GroupKind) != first {
		t.Error("an unchanged kind is listed again")
	}
	index.Set(ctx, wanted, ruleSet(`data.state == "down"`))
	await(health.Healthy)

	// The rule would call it Degraded if it ran.
	index.MetadataOnly = func(schema.GroupKind) bool { return true }
	index.Set(ctx, wanted, set)
	await(health.Healthy)
	if obj, err := index.Watch(configMaps.GroupKind).fetch(ctx, key.Namespace, key.Name); err != nil || obj.Member("data").Exists() {
		t.Errorf("a watch on metadata read %v: %v", obj, err)
	}
	index.MetadataOnly = nil
	index.Set(ctx, wanted, set)
	await(health.Degraded)

	index.Set(ctx, nil, set)
	expect(t, index, graph.ErrNotWatched)
}
