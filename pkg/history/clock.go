package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
)

// minRecovery is how long a recovery must last to restart a failure's clock.
const minRecovery = time.Minute

const healthy = v1alpha1.Phase(health.Healthy)

func phaseOf(state health.State) v1alpha1.Phase {
	switch failure := state.Status == health.Degraded || !state.DegradedAt.IsZero(); {
	case !failure:
		return v1alpha1.Phase(state.Status)
	case state.Serving:
		return v1alpha1.Impaired
	}
	return v1alpha1.Failing
}

// advanceClocks moves the clocks on, and gives the verdict their times.
func (s step) advanceClocks(verdict *health.Verdict) {
	s.after.Adjusting = s.adjustingSince(verdict.State)
	if s.after.Adjusting != 0 {
		return
	}
	s.after.WasHealthy = s.wasHealthy(verdict.State)
	whole := s.before.Clock
	if s.before.Adjusting != 0 && s.now.Sub(s.before.Adjusting) > health.Grace {
		whole = v1alpha1.Clock{Phase: v1alpha1.Phase(health.Progressing), Since: s.before.Adjusting}
	}
	s.after.Clock = s.advance(whole, &verdict.State)
	if !s.first && s.after.Phase != s.before.Phase {
		kept := s.before.Changes[max(0, len(s.before.Changes)+1-maxChanges):]
		s.after.Changes = append(slices.Clip(kept), v1alpha1.PhaseChange{Phase: s.before.Phase, At: s.before.Since})
	}
	s.after.Parts = nil
	for i := range verdict.Parts {
		part, before := &verdict.Parts[i], whole
		if at := slices.IndexFunc(s.before.Parts, func(p v1alpha1.PartClock) bool { return p.Name == part.Name }); at >= 0 {
			before = s.before.Parts[at].Clock
		} else if s.specChanged {
			// The part may be new.
			before = v1alpha1.Clock{}
		}
		if after := s.advance(before, &part.State); after != s.after.Clock {
			s.after.Parts = append(s.after.Parts, v1alpha1.PartClock{Name: part.Name, Clock: after})
		}
	}
}

// adjustingSince says since when a Healthy object is catching up with a change outside its spec, or is
// zero. Scaling is such a change, and no break in its health.
func (s step) adjustingSince(state health.State) moment {
	catchingUp := state.Status == health.Progressing && phaseOf(state) != v1alpha1.Failing && !state.Idle
	if s.specChanged || !catchingUp || s.before.Phase != healthy || !s.before.WasHealthy || s.before.Adjusting == 0 && s.before.Generation == s.after.Generation {
		return 0
	}
	return cmp.Or(s.before.Adjusting, s.now)
}

func (s step) wasHealthy(state health.State) bool {
	if state.Status == health.Healthy {
		return !state.Idle
	}
	// A Service that has had no pod for a while is starting when it gets one.
	starting := s.before.Phase == v1alpha1.Phase(health.Progressing) && s.before.FailedSince != 0 && s.now.Sub(s.before.Since) >= minRecovery
	return s.before.WasHealthy && !s.specChanged && (!starting || phaseOf(state) != v1alpha1.Failing)
}

// advance returns the clock after a state has been seen, and gives the state its times.
func (s step) advance(before v1alpha1.Clock, state *health.State) v1alpha1.Clock {
	after := v1alpha1.Clock{Phase: phaseOf(*state), Since: before.Since}
	// Each new spec gets its own time to come up.
	retried := s.specChanged && after.Phase != healthy && state.Status != health.Degraded
	if after.Phase != before.Phase || retried {
		after.Since = s.beginning(before, *state)
	}
	switch {
	case s.specChanged:
	case before.Phase == v1alpha1.Failing:
		after.FailedSince = before.Since
	case s.now.Sub(before.Since) < minRecovery || after.Phase == before.Phase:
		after.FailedSince = before.FailedSince
	}
	switch {
	case after.Phase == v1alpha1.Failing:
		after.Since, after.FailedSince = cmp.Or(after.FailedSince, after.Since), 0
	case state.Outage && after.Phase != before.Phase:
		// An outage with no pod at all is no failure yet, but it goes on as one once there is a pod.
		after.FailedSince = cmp.Or(after.FailedSince, after.Since)
	}
	state.Outage = state.Outage && s.after.WasHealthy
	if after.Since == 0 {
		return after
	}
	state.Since = after.Since.Time()
	if state.Outage && state.Patience > 0 {
		state.Patience = min(state.Patience, health.OutageGrace)
	}
	switch {
	case state.Status == health.Degraded:
		after.DegradedAt = after.Since
	case !state.DegradedAt.IsZero():
		if !s.first {
			state.DegradedAt = state.Since.Add(state.Patience)
		}
		after.DegradedAt = v1alpha1.MomentOf(state.DegradedAt)
	}
	return after
}

// beginning returns when a new phase began. The object's own time counts if it is later than the
// start of the phase before, since the change may have been seen late.
func (s step) beginning(before v1alpha1.Clock, state health.State) moment {
	claimed := v1alpha1.MomentOf(state.Since)
	switch {
	case before.Phase == "":
		return claimed
	case claimed > before.Since:
		return min(claimed, s.now)
	}
	return s.now
}
