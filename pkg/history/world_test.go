package history_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

const (
	minute = time.Minute
	hour   = time.Hour
	day    = 24 * hour
)

var (
	builtin = rules.NewSet(nil, nil)
	start   = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
)

// shape is what a scenario sets of an object.
type shape struct {
	version, want, ready int
	rolling              bool
}

func up(version int) shape       { return shape{version: version, want: 1, ready: 1} }
func down(version int) shape     { return shape{version: version, want: 1} }
func starting(version int) shape { return shape{version: version, want: 1, rolling: true} }

// A kind writes an object in which every timestamp is now, the worst that a controller can do.
type kind func(s shape, metadata, now string) string

func condition(holds bool) string { return map[bool]string{true: "True", false: "False"}[holds] }

func podSpec(s shape) string {
	return fmt.Sprintf(`{"replicas":%d,"template":{"spec":{"containers":[{"name":"main","image":"web:%d"}]}}}`, s.want, s.version)
}

func deployment(s shape, metadata, now string) string {
	reason := map[bool]string{true: "ReplicaSetUpdated", false: "NewReplicaSetAvailable"}[s.rolling]
	return fmt.Sprintf(`{"apiVersion":"apps/v1","kind":"Deployment","metadata":{%s},"spec":%s,"status":{"replicas":%d,"updatedReplicas":%[3]d,"readyReplicas":%d,"availableReplicas":%[4]d,
		"conditions":[{"type":"Available","status":%q,"lastTransitionTime":%q},{"type":"Progressing","status":"True","reason":%q,"lastUpdateTime":%[6]q}]}}`,
		metadata, podSpec(s), s.want, s.ready, condition(s.ready >= s.want), now, reason)
}

func statefulSet(s shape, metadata, now string) string {
	return fmt.Sprintf(`{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{%s,"managedFields":[{"manager":"controller","subresource":"status","time":%q,"fieldsV1":{"f:status":{}}}]},
		"spec":%s,"status":{"readyReplicas":%d,"currentRevision":"false","updateRevision":"%t"}}`, metadata, now, podSpec(s), s.ready, s.rolling)
}

func endpointSlice(s shape, metadata, now string) string {
	endpoints := ""
	if s.want > 0 {
		endpoints = fmt.Sprintf(`{"conditions":{"ready":%t}}`, s.ready > 0)
	}
	return fmt.Sprintf(`{"apiVersion":"discovery.k8s.io/v1","kind":"EndpointSlice","metadata":{%s,"annotations":{"endpoints.kubernetes.io/last-change-trigger-time":%q}},"endpoints":[%s]}`, metadata, now, endpoints)
}

func gateway(s shape, metadata, now string) string {
	conditions := fmt.Sprintf(`[{"type":"Accepted","status":"True","lastTransitionTime":%q},{"type":"Programmed","status":%q,"reason":"NoResources","lastTransitionTime":%[1]q}]`, now, condition(s.ready > 0))
	return fmt.Sprintf(`{"apiVersion":"gateway.networking.k8s.io/v1","kind":"Gateway","metadata":{%s},"spec":{"listeners":[{"name":"http","port":%d}]},
		"status":{"conditions":%s,"listeners":[{"name":"http","attachedRoutes":%d,"conditions":%[3]s}]}}`, metadata, s.version, conditions, s.want)
}

// world is one object on a supplied clock.
type world struct {
	*testing.T
	kind            kind
	now             time.Time
	uid, generation int
	shape           shape
	verdict         health.Verdict
	past            *history.Past
}

func newWorld(t *testing.T, k kind) *world { return &world{T: t, kind: k, now: start} }

func (w *world) object(s shape) (*rules.Rule, *object.Object) {
	metadata := fmt.Sprintf(`"name":"web","namespace":"shop","uid":"u%d","generation":%d,"creationTimestamp":%q`, w.uid, w.generation, start.Format(time.RFC3339))
	obj, err := object.Parse(w.kind(s, metadata, w.now.Format(time.RFC3339)))
	if err != nil {
		w.Fatal(err)
	}
	return builtin.For(obj.GroupKind()), obj
}

// stay observes the object in a shape, and lets time pass.
func (w *world) stay(s shape, d time.Duration) *world {
	if s.version != w.shape.version || s.want != w.shape.want {
		w.generation++
	}
	rule, obj := w.object(s)
	w.verdict, w.past = history.Observe(rule, obj, rule.Images(obj), history.Options{Past: w.past, Now: w.now, Versions: true})
	w.shape, w.now = s, w.now.Add(d)
	return w
}

// play runs the steps of a scenario.
func (w *world) play(steps []step) *world {
	for _, s := range steps {
		w.stay(s.shape, s.lasts)
	}
	return w
}

type step struct {
	shape shape
	lasts time.Duration
}
