package controller

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/standing"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// reporter writes the status of gates and rules.
type reporter struct {
	client      *cluster.Client
	permissions *permissions
	wake        cluster.Signal
	latest      atomic.Pointer[inspection]
	survey      func() *standing.Survey
	// heldUp is what the last survey counted. Only noteSurvey uses it.
	heldUp map[object.Key]int
}

func newReporter(l *Leader) *reporter {
	return &reporter{client: l.Client, survey: l.Survey, wake: cluster.NewSignal(), permissions: &permissions{
		index: l.Loader.Index, roleChanges: l.Client.RoleChanges, reviews: l.API.AuthorizationV1().SelfSubjectAccessReviews(),
	}}
}

// report takes a snapshot for which the webhook has been configured, or the reason why it has not.
func (r *reporter) report(current *snapshot, unconfigured error) {
	r.latest.Store(&inspection{snapshot: current, unconfigured: unconfigured, lacking: r.permissions.lacking})
	r.wake.Raise()
}

func (r *reporter) noteSurvey() {
	if counts := r.survey().ByGate; !maps.Equal(counts, r.heldUp) {
		r.heldUp = counts
		r.wake.Raise()
	}
}

func (r *reporter) run(ctx context.Context) {
	r.wake.Loop(ctx, func() time.Duration {
		in := r.latest.Load()
		if in == nil {
			return recheckEvery
		}
		for _, g := range in.Gates.All() {
			if !g.IsOverBudget() {
				r.writeGate(ctx, in, g)
			}
		}
		for _, rule := range in.HealthRules {
			document := in.documents[object.NewKey(v1alpha1.HealthRuleKind, "", rule.Name)]
			r.write(ctx, cluster.HealthRules, document, v1alpha1.GateStatus{}, in.rule(ctx, rule))
		}
		// There may be thousands over budget, so they come last and give way to a newer snapshot.
		started := time.Now()
		for _, g := range in.Gates.All() {
			if g.IsOverBudget() && (r.latest.Load() == in || time.Since(started) < time.Second) {
				r.writeGate(ctx, in, g)
			}
		}
		return recheckEvery
	})
}

func (r *reporter) writeGate(ctx context.Context, in *inspection, g *gate.Gate) {
	kind, status := cluster.HealthGates, v1alpha1.GateStatus{}
	if g.Namespace == "" {
		kind, status.Installation = cluster.ClusterHealthGates, &in.Installation
	}
	if survey := r.survey(); survey != nil {
		status.HeldUp = int64(survey.ByGate[g.Key])
	}
	status.Freeze = freezeStatus(g, time.Now())
	var ready readiness
	ready, status.Kinds = in.gate(ctx, g)
	r.write(ctx, kind, in.documents[g.Key], status, ready)
}

func freezeStatus(g *gate.Gate, now time.Time) *v1alpha1.FreezeStatus {
	window := g.FreezeAt(now)
	if window == nil {
		return nil
	}
	status := &v1alpha1.FreezeStatus{Active: window.Holds(now), Reason: display.Clean(window.Reason())}
	if !status.Active {
		status.From = new(metav1.NewTime(window.From).Rfc3339Copy())
	}
	if !window.Endless {
		status.Until = new(metav1.NewTime(window.Until).Rfc3339Copy())
	}
	return status
}

// write stores a status if it differs. A rule's is a gate's without the fields of its own.
func (r *reporter) write(ctx context.Context, kind *kinds.Info, document *object.Object, status v1alpha1.GateStatus, ready readiness) {
	if ready.reason == "" || ctx.Err() != nil {
		return
	}
	var stored v1alpha1.GateStatus
	_ = json.Unmarshal([]byte(document.Member("status").Raw), &stored) // One that cannot be read is replaced.
	condition := metav1.Condition{
		Type: v1alpha1.ConditionReady, Status: metav1.ConditionFalse, ObservedGeneration: document.Generation,
		Reason: ready.reason, Message: display.Clean(ready.message),
	}
	if ready.reason == v1alpha1.ReasonActive {
		condition.Status = metav1.ConditionTrue
	}
	status.ObservedGeneration, status.Conditions = document.Generation, slices.Clone(stored.Conditions)
	status.UnreadableResources = ready.unreadable
	meta.SetStatusCondition(&status.Conditions, condition)
	if equality.Semantic.DeepEqual(stored, status) {
		return
	}
	err := r.patch(ctx, kind, document, status)
	if err != nil && !isRace(err) && !apierrors.IsNotFound(err) && ctx.Err() == nil {
		slog.WarnContext(ctx, "a status was not written", "object", document.String(), "cause", err)
	}
}

func (r *reporter) patch(ctx context.Context, kind *kinds.Info, document *object.Object, status v1alpha1.GateStatus) error {
	value, err := json.Marshal(status)
	if err != nil {
		return err
	}
	// With the version, the write fails if the document has changed since it was inspected.
	patch := `[{"op":"replace","path":"/metadata/resourceVersion","value":"` + document.ResourceVersion + `"},` +
		`{"op":"add","path":"/status","value":` + string(value) + `}]`
	return r.client.PatchStatus(ctx, kind, document.Namespace, document.Name, []byte(patch))
}
