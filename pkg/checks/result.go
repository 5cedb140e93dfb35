package checks

import (
	"strings"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Reason says in what way a check is not met. Metrics, audit annotations and JSON output carry it.
type Reason string

// The reasons that any check may give. Each kind of check declares its own beside it.
const (
	// Unhealthy is for a prerequisite that is in any state but Healthy.
	Unhealthy Reason = "Unhealthy"
	// NotChecked is for what healthgate could not tell. It is never denied.
	NotChecked Reason = "NotChecked"
	// NotVisible is for a prerequisite of which the requester may learn nothing.
	NotVisible Reason = "NotVisible"
)

// Class sorts results for the exceptions, each of which applies to a set of classes.
type Class uint8

// A reference has the class of its role.
const (
	Parent Class = 1 << iota
	Backend
	Advisory
	Required
	Frozen

	// OfGates is the set of what gates ask besides the object's own references.
	OfGates = ^(Parent | Backend | Advisory)
	// AnyClass is the set of all classes.
	AnyClass = ^Class(0)
)

// Result is what a check found out about one prerequisite, or about a selection of them.
type Result struct {
	// Assessment has a target without a name for a selection.
	graph.Assessment
	// Reason is "" if the check is met.
	Reason Reason
	// Err is why the result is NotChecked.
	Err error

	// Check is the narrowest one that gives this result. It is evaluated again to confirm it.
	Check Check
	Class Class
	// Link is how the object comes to rely on the target.
	Link rules.Link
	// Asked tells apart the results that have one target and one reason, such as two quorums of Nodes.
	Asked string
	// Probe says that the object's author chose the target freely, outside the object's namespace.
	// Even that it exists is then only for those who may get it.
	Probe bool
	// Strict makes the result take the gate's degraded action, unless it is Unknown.
	Strict bool

	// Label names what the result is about, where the target has no name.
	Label string
	// Selection names the objects that a selector selects.
	Selection string
	// Members are those of the selection that do not count.
	Members graph.Selection
	// IncludesSelf says that the changed object is one of the selected objects that fall short.
	IncludesSelf bool

	// Summary is a sentence that says all that is wrong, where the state does not.
	Summary string
	// Shortfall is the end of such a sentence, after the target's name. Detail adds to it, for those who
	// may read the target.
	Shortfall, Detail string
}

// Met says whether there is nothing to report.
func (r *Result) Met() bool { return r.Reason == "" }

// Subject names what the result is about.
func (r *Result) Subject() string {
	if r.Target.Name != "" && r.Target.Kind != "" {
		return r.Target.String()
	}
	return r.Label
}

// Records returns the existing objects that the result is about.
func (r *Result) Records() graph.Selection {
	if r.Record != nil {
		return graph.Selection{r.Record}
	}
	return r.Members
}

// Failed returns the result as one that could not be checked.
func (r Result) Failed(err error) Result {
	return Result{
		Assessment: graph.Assessment{Target: r.Target}, Reason: NotChecked, Err: err,
		Check: r.Check, Class: r.Class, Link: r.Link, Asked: r.Asked, Probe: r.Probe, Label: r.Label, Selection: r.Selection,
	}
}

// With returns the result with an assessment, and the reason that follows from that alone.
func (r Result) With(assessment graph.Assessment, err error) Result {
	r.Assessment = assessment
	switch {
	case err != nil:
		return r.Failed(err)
	case !assessment.Fine():
		r.Reason = Unhealthy
	}
	return r
}

// Identity is equal for results that say the same, whichever check or gate they come from.
type Identity struct {
	target       object.Key
	reason       Reason
	parts, asked string
	othersServe  bool
}

// Identity returns the result's identity.
func (r *Result) Identity() Identity {
	var parts strings.Builder
	for _, part := range r.Parts {
		parts.WriteString(part.Name + "\x00")
	}
	return Identity{r.Target, r.Reason, parts.String(), r.Asked, r.OthersServe}
}
