package decision_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/access"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
)

var errDown = errors.New("down")

// failing is a source that cannot read one kind.
type failing struct {
	graph.Source
	kind string
	err  error
}

func (f failing) Get(ctx context.Context, key object.Key) (*graph.Record, error) {
	if key.Kind == f.kind {
		return nil, f.err
	}
	return f.Source.Get(ctx, key)
}

func (f failing) List(ctx context.Context, query graph.Query) (graph.Selection, error) {
	if query.Kind.Kind == f.kind {
		return nil, f.err
	}
	return f.Source.List(ctx, query)
}

// reviewer gives one answer to every question.
type reviewer struct {
	allowed bool
	err     error
}

func (r reviewer) Allows(context.Context, access.Permission) (bool, error) { return r.allowed, r.err }

const brokenDatabase = `
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: enforce}}
---
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata: {name: trial}
spec: {match: {kinds: [{group: batch, kind: Job}]}, requires: [{group: apps, kind: DaemonSet, name: agent}], actions: {degraded: Warn}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: db, namespace: shop, annotations: {healthgate.dev/depends-on: "statefulset/disk, vault/job/secret"}}
status: &failed {conditions: [{type: Failed, status: "True", message: out of disk}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: secret, namespace: vault}
status: {conditions: [{type: Failed, status: "True", message: sealed}]}
`

// decideRollout decides on a new image for a Deployment that has more metadata, in brokenDatabase.
func decideRollout(t *testing.T, metadata string, arrange func(*decision.Cluster)) decision.Decision {
	t.Helper()
	deployment := func(image string) string {
		return "\n---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: shop, " + metadata + "}, spec: {template: {spec: {containers: [{image: " + image + "}]}}}}"
	}
	objects, err := manifest.Parse("---" + brokenDatabase + deployment("old") + deployment("new"))
	if err != nil {
		t.Fatal(err)
	}
	last := len(objects) - 1
	files, err := state.New(objects[:last], objects[last:], "shop")
	if err != nil {
		t.Fatal(err)
	}
	cluster := decision.Cluster{Cached: files.Source, Live: files.Source, Access: reviewer{}}
	arrange(&cluster)
	change := &checks.Change{Object: objects[last], Old: objects[last-1], User: checks.User{Name: serviceAccount}, Request: "{}", Now: time.Now()}
	return decision.Decide(t.Context(), files.Engine, change, cluster)
}

const onDatabase = "annotations: {healthgate.dev/depends-on: job/db}"

func TestADenialThatIsDroppedForAFailedReadIsUnchecked(t *testing.T) {
	if got := decideRollout(t, onDatabase, func(*decision.Cluster) {}); got.Action() != v1alpha1.Deny || got.Unchecked() {
		t.Fatalf("with every read made, got %+v", got)
	}
	unreadable := func(kind string, err error) func(*decision.Cluster) {
		return func(c *decision.Cluster) {
			c.Cached, c.Live = failing{c.Cached, kind, graph.ErrNotWatched}, failing{c.Live, kind, err}
		}
	}
	noReviews := func(c *decision.Cluster) { c.Access = reviewer{err: errDown} }
	override := exceptions.Override{Expires: time.Now().Add(time.Hour), Reason: "outage"}.String()
	for name, test := range map[string]struct {
		metadata string
		arrange  func(*decision.Cluster)
		want     exceptions.ID
	}{
		"the prerequisite":           {onDatabase, unreadable("Job", errDown), ""},
		"a prerequisite that is off": {onDatabase, unreadable("Job", graph.ErrForbidden), ""},
		"the revisions":              {onDatabase, unreadable("ReplicaSet", graph.ErrForbidden), "Rollback"},
		"the gate":                   {onDatabase, unreadable("ClusterHealthGate", errDown), "UncertainGate"},
		"the namespace":              {onDatabase, func(c *decision.Cluster) { c.Live = failing{c.Live, "Namespace", errDown} }, "UncertainGate"},
		"a link of a cycle":          {onDatabase, unreadable("StatefulSet", errDown), "Cycle"},
		"the owner's review":         {onDatabase + ", ownerReferences: [{apiVersion: batch/v1, kind: Job, name: o, controller: true}]", noReviews, "ControllerWrite"},
		"the override's review":      {"annotations: {healthgate.dev/depends-on: job/db, healthgate.dev/override: " + override + "}", noReviews, "Override"},
	} {
		got := decideRollout(t, test.metadata, test.arrange)
		if got.Action() != v1alpha1.Warn || !got.Unchecked() || got.Findings[0].Exception != test.want || got.Override != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheNamespaceLearnsNothingThroughAPrivilegedRequester(t *testing.T) {
	privileged := func(c *decision.Cluster) { c.Access = reviewer{allowed: true} }
	for _, target := range []string{"secret", "absent"} {
		got := decideRollout(t, "annotations: {healthgate.dev/depends-on: vault/job/"+target+"}", privileged).Findings[0]
		if got.Reason != checks.Unhealthy || got.IsPublic() {
			t.Errorf("%s: got %+v", target, got)
		}
	}
	got := decideRollout(t, onDatabase, privileged).Findings[0]
	if !strings.Contains(got.Message(), "sealed") || strings.Contains(got.PublicMessage(), "vault") || !strings.Contains(got.PublicMessage(), "out of disk") {
		t.Errorf("the requester is told %q, and the namespace %q", got.Message(), got.PublicMessage())
	}
}
