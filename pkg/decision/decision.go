package decision

import (
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
)

// Decision is what the gates make of a change. The zero value lets it pass in silence.
type Decision struct {
	// Findings are sorted, the strictest first.
	Findings []Finding
	// Override is set if the change passes because of it, although the Overridden gates would deny.
	Override   *exceptions.Override
	Overridden []*gate.Gate
}

// Finding is one thing that is wrong, and what the gates do about it.
type Finding struct {
	*checks.Result
	// Status is the result's as the first gate sees it: a young failure may count as Progressing.
	Status health.Status
	Action v1alpha1.Action
	// Gates are those that take the action.
	Gates []*gate.Gate
	// Exception is the one that keeps the first gate from denying, or "".
	Exception exceptions.ID
	// Note says why that gate does not deny, or, of a denial, why an exception does not hold.
	Note string
	// Unchecked is why healthgate could not tell whether to deny.
	Unchecked error

	// Text says what is wrong, as far as the requester may know.
	Text wording.Text
	// Public is the same for anyone who may read the changed object's namespace. It is empty if they
	// may not learn of the finding at all.
	Public wording.Text
}

// Action returns Deny, Warn or Allow. What is only audited is allowed.
func (d Decision) Action() v1alpha1.Action {
	if len(d.Findings) == 0 || d.Findings[0].Action == v1alpha1.Audit {
		return v1alpha1.Allow
	}
	return d.Findings[0].Action
}

// Unchecked says whether anything that bears on the decision could not be checked.
func (d Decision) Unchecked() bool {
	return slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.Unchecked != nil })
}

// Hints returns why the exceptions that the requester asked for do not lift the denial.
func (d Decision) Hints() (hints []string) {
	for _, f := range d.Findings {
		if f.denies() && f.Note != "" && !slices.Contains(hints, f.Note) {
			hints = append(hints, f.Note)
		}
	}
	return hints
}

// Denial returns the text with which the change is refused.
func (d Decision) Denial(changed object.Key) string {
	var problems []wording.Text
	for _, f := range d.Findings {
		if f.denies() {
			problems = append(problems, f.Text)
		}
	}
	frozen := slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.denies() && f.Class == checks.Frozen })
	return wording.Denial(changed, frozen, gatesOf(d.Findings, Finding.denies), problems, d.Hints())
}

// gatesOf returns the gates of some of the findings, sorted and each once.
func gatesOf(findings []Finding, selects func(Finding) bool) (gates []*gate.Gate) {
	for _, f := range findings {
		if selects(f) {
			gates = append(gates, f.Gates...)
		}
	}
	slices.SortFunc(gates, gate.Compare)
	return slices.Compact(gates)
}

func (f Finding) denies() bool { return f.Action == v1alpha1.Deny }

// Gate returns the label of the first gate that takes the action, or "".
func (f Finding) Gate() string {
	if len(f.Gates) == 0 {
		return ""
	}
	return f.Gates[0].Label()
}

// Message returns the whole finding on one line.
func (f Finding) Message() string { return f.line(f.Text) }

// IsPublic says whether anyone who may read the changed object's namespace may learn of the finding.
func (f Finding) IsPublic() bool { return f.Public.Problem != "" }

// PublicMessage is Message for that audience.
func (f Finding) PublicMessage() string { return f.line(f.Public) }

func (f Finding) line(text wording.Text) string {
	if f.Exception == "" {
		return wording.Line(text, f.Gates, "")
	}
	return wording.Line(text, f.Gates, f.Note)
}
