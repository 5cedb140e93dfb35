package gate

import (
	"slices"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/health"
)

var mildestFirst = []v1alpha1.Action{v1alpha1.Allow, v1alpha1.Audit, v1alpha1.Warn, v1alpha1.Deny}

// Strictness ranks actions: the higher, the stricter.
func Strictness(action v1alpha1.Action) int { return slices.Index(mildestFirst, action) }

func (g *Gate) actions() [6]*v1alpha1.Action {
	a := &g.Spec.Actions
	return [...]*v1alpha1.Action{&a.Degraded, &a.Impaired, &a.Progressing, &a.Suspended, &a.Missing, &a.Unknown}
}

// strictest returns the rank of the gate's strictest action.
func (g *Gate) strictest() (rank int) {
	for _, action := range g.actions() {
		rank = max(rank, Strictness(*action))
	}
	return rank
}

// CanDeny says whether the gate compiles, and any of its actions is Deny.
func (g *Gate) CanDeny() bool { return g.Err == nil && g.strictest() == Strictness(v1alpha1.Deny) }

// quietFor is how long after a prerequisite is created or changed a plain wait for it goes unmentioned.
const quietFor = 2 * time.Minute

// Action returns what the gate does about a result before any exception, and the status as the gate
// sees it.
func (g *Gate) Action(result *checks.Result, now time.Time) (v1alpha1.Action, health.Status) {
	action, status := g.actionFor(result, now)
	if action != v1alpha1.Deny && isExpected(result, now) {
		return v1alpha1.Allow, status
	}
	return action, status
}

// isExpected says whether a prerequisite is only on its way, and has not been for long.
func isExpected(result *checks.Result, now time.Time) bool {
	planned := result.Record != nil && result.Record.Planned && result.Reason == checks.Unhealthy && result.Status != health.Missing
	return planned || result.Waiting && now.Sub(result.Changed) < quietFor
}

func (g *Gate) actionFor(result *checks.Result, now time.Time) (v1alpha1.Action, health.Status) {
	actions, status := g.Spec.Actions, result.Status
	switch {
	case result.Met():
		return v1alpha1.Allow, status
	case result.Err != nil:
		// What could not be checked draws a warning, unless the gate never does as much.
		return mildestFirst[min(g.strictest(), Strictness(v1alpha1.Warn))], health.Unknown
	case status == health.Unknown:
		return actions.Unknown, status
	case result.Strict:
		return actions.Degraded, status
	case status == health.Missing:
		return actions.Missing, status
	case status == health.Suspended:
		return actions.Suspended, status
	case status == health.Progressing, g.Spec.DegradedFor.Duration > 0 && now.Sub(result.Since) < g.Spec.DegradedFor.Duration:
		return actions.Progressing, health.Progressing
	case result.Serving:
		return actions.Impaired, status
	}
	return actions.Degraded, status
}
