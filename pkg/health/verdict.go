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

// State is the health of an object, or of a part of one.
type State struct {
	Status  Status
	Message string
	// Since is when the status began, or zero if the object does not tell.
	Since time.Time
	// DegradedAt, if set, is when Progressing becomes Degraded.
	DegradedAt time.Time
	// Serving says that the object still does its job although Degraded.
	Serving bool
}

// At returns the state as it stands at a given time.
func (s State) At(now time.Time) State {
	if s.Status == Progressing && !s.DegradedAt.IsZero() && !now.Before(s.DegradedAt) {
		s.Status = Degraded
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
	// Provisional verdicts apply only if none of the object's providers has a verdict that is not provisional.
	Provisional bool
	// Volatile verdicts may change while the object does not: the script read the clock, or was stopped.
	Volatile bool
	// Failed says that the status is Unknown because the script failed.
	Failed bool
}

// Part is the verdict on a named piece of an object, such as a Gateway's listener.
type Part struct {
	State
	// Type is the noun for the part in messages.
	Type     string
	Name     string
	Hostname string
	Port     int32
}

// Result is what a script returns, before the adjustments that Judge makes.
type Result struct {
	Status        Status       `json:"status"`
	Message       string       `json:"message"`
	Since         string       `json:"since,omitempty"`
	DegradedAfter string       `json:"degradedAfter,omitempty"`
	Serving       bool         `json:"serving,omitzero"`
	Provisional   bool         `json:"provisional,omitzero"`
	ReadClock     bool         `json:"readClock,omitzero"`
	Parts         []PartResult `json:"parts,omitempty"`
	// ObservedGeneration, if set, is the generation that the result describes, for kinds whose
	// status does not tell it in the usual places.
	ObservedGeneration int64 `json:"observedGeneration,omitzero"`
}

// PartResult is what a script returns for one part.
type PartResult struct {
	Result
	Type     string `json:"type,omitempty"`
	Name     string `json:"name"`
	Hostname string `json:"hostname,omitempty"`
	Port     int32  `json:"port,omitzero"`
}
