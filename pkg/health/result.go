package health

// Result is what a script returns, before the adjustments that Judge makes.
type Result struct {
	Status        Status `json:"status"`
	Message       string `json:"message"`
	Since         string `json:"since,omitempty"`
	DegradedAfter string `json:"degradedAfter,omitempty"`
	Serving       bool   `json:"serving,omitzero"`
	Waiting       Answer `json:"waiting,omitzero"`
	Final         bool   `json:"final,omitzero"`
	Transient     bool   `json:"transient,omitzero"`
	// Idle says that no ready pod runs. Outage says that some are wanted, and that none is on its way in a rollout.
	Idle   bool `json:"idle,omitzero"`
	Outage bool `json:"outage,omitzero"`
	// ExplainedBy is "" if the script does not say, and else what JoinExplainers returns.
	ExplainedBy string       `json:"explainedBy,omitempty"`
	Provisional bool         `json:"provisional,omitzero"`
	ReadClock   bool         `json:"readClock,omitzero"`
	Parts       []PartResult `json:"parts,omitempty"`
	// Ports holds the numbers and names of the ports that the object offers.
	Ports List `json:"ports,omitempty"`
	// Later holds the results that take this one's place, each from its Since on.
	Later []Result `json:"later,omitempty"`
	// SinceStatusWrite says that the verdict rests on fields with no time, such as counts, so that it
	// began no earlier than the last write of the status.
	SinceStatusWrite bool `json:"sinceStatusWrite,omitzero"`
	// ObservedGeneration, if set, is the generation that the result describes, for kinds whose
	// status does not tell it in the usual places.
	ObservedGeneration int64 `json:"observedGeneration,omitzero"`
}

// IsWaiting says whether the result is a plain wait. Unless the script says otherwise, that is
// Progressing with no deadline.
func (r Result) IsWaiting() bool {
	return r.Status == Progressing && (r.Waiting == Yes || r.Waiting == Unsaid && r.DegradedAfter == "")
}

// Answer is a bool that a script may leave out.
type Answer int8

// The answers.
const (
	Unsaid Answer = iota
	Yes
	No
)

// PartResult is what a script returns for one part.
type PartResult struct {
	Result
	Type     string  `json:"type,omitempty"`
	Name     string  `json:"name"`
	Hostname string  `json:"hostname,omitempty"`
	Port     int32   `json:"port,omitzero"`
	Admits   *Admits `json:"admits,omitempty"`
}
