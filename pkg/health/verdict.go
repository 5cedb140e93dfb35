// Package health computes the health of one object from its JSON.
package health

import "time"

// Status is one of Argo CD's words for health.
type Status string

// The statuses.
const (
	Healthy     Status = "Healthy"
	Progressing Status = "Progressing"
	Suspended   Status = "Suspended"
	Degraded    Status = "Degraded"
	Missing     Status = "Missing"
	Unknown     Status = "Unknown"
)

// Statuses lists every status, from best to worst.
var Statuses = []Status{Healthy, Suspended, Progressing, Unknown, Missing, Degraded}

// Grace is how long a failure that may clear unaided is given, and how long a created or changed
// object counts as young.
const Grace = 10 * time.Minute

// OutageGrace takes the place of Grace for what was Healthy and has lost its last ready pod.
const OutageGrace = 2 * time.Minute

// State is the health of an object, or of a part of one.
type State struct {
	Status  Status
	Message string
	// Since is when the status began, or zero if the object does not tell.
	Since time.Time
	// DegradedAt, if set, is when Progressing becomes Degraded.
	DegradedAt time.Time
	// Patience is how long after the failure began that is.
	Patience    time.Duration
	ExplainedBy Explainers
	// Serving says that the object still does its job although Degraded.
	Serving bool
	// Waiting says that the object is Progressing with no error reported.
	Waiting bool
	// Final says that the object was refused for good, so that no young prerequisite eases the failure.
	Final bool
	// Transient says that a young object passes through this failure on its way up.
	Transient bool
	// ReportsError says that a transient failure is no plain wait.
	ReportsError bool
	// Idle says that no ready pod runs.
	Idle bool
	// Outage says that the last ready pod is gone. A record keeps it only if the object was Healthy
	// under its present spec.
	Outage bool
}

// At returns the state as it stands at a given time.
func (s State) At(now time.Time) State {
	if s.Status == Progressing && !s.DegradedAt.IsZero() && !now.Before(s.DegradedAt) {
		s.Status, s.Waiting = Degraded, false
	}
	s.Serving = s.Serving && s.Status == Degraded
	return s
}

// Severity ranks states: the higher, the worse.
func (s State) Severity() int {
	for rank, status := range Statuses {
		if status == s.Status {
			if status == Degraded && !s.Serving {
				rank++
			}
			return rank
		}
	}
	return 0
}

// Verdict is what a rule says of an object. It does not depend on the time: see State.At.
type Verdict struct {
	State
	Parts []Part
	// Ports holds the numbers and names of the ports that the object offers.
	Ports List
	// Later holds the states that take this one's place, each from its Since on, such as an expiry.
	Later []State
	// Changed is when the object was created or its spec last changed, or zero if it does not tell.
	Changed time.Time
	// Provisional verdicts apply only if none of the object's providers has a verdict that is not provisional.
	Provisional bool
	// Volatile verdicts may change while the object does not: the script read the clock, or was stopped.
	Volatile bool
	// Failed says that the status is Unknown because the script failed.
	Failed bool
	// NotRun says that there is no verdict, because the script was not run. No source hands out such a record.
	NotRun bool
}

// At returns the state of the whole object as it stands at a given time.
func (v *Verdict) At(now time.Time) State {
	state := v.State.At(now)
	for _, later := range v.Later {
		// A state that is Progressing towards a deadline takes over only at that deadline.
		// Unknown says that the verdict has run out, so it replaces a worse one too.
		if current := later.At(now); !now.Before(later.Since) && current.Status != Progressing && (current.Status == Unknown || current.Severity() >= state.Severity()) {
			state = current
		}
	}
	return state
}

// Steady says whether the object is Healthy for as long as it does not change.
func (v *Verdict) Steady() bool { return v.Status == Healthy && len(v.Later) == 0 }

// Part is the verdict on a named piece of an object, such as a Gateway's listener.
type Part struct {
	State
	// Type is the noun for the part in messages.
	Type     string
	Name     string
	Hostname string
	Port     int32
	// Admits is nil if anything may attach.
	Admits *Admits
}
