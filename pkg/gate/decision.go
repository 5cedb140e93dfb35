package gate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// Decision is what the gates make of a change. The zero value lets it pass in silence.
type Decision struct {
	// Findings are sorted, the strictest first.
	Findings []Finding
	// Override is set if it turned denials by the Overridden gates into warnings.
	Override   *Override
	Overridden []*Gate
	// VoidOverride is why an override that is there did not count.
	VoidOverride error
}

// Finding is one thing that is wrong, and what the gates do about it.
type Finding struct {
	// Target has no name where the finding is about a selection.
	Target object.Key
	Status health.Status
	Action v1alpha1.Action
	// Gates are those that take the action.
	Gates []*Gate
	// Unchecked marks what healthgate did not get to judge. It is never denied.
	Unchecked bool
	// Text says what is wrong, as far as the requester may know.
	Text Text
	// Public is the same for anyone who may read the changed object's namespace.
	Public Text
	// Excuse is why a gate that would deny does not.
	Excuse string
}

// Text is a problem and its chain of causes, each on one line and safe to print.
type Text struct {
	Problem string
	Causes  []string
}

// Action returns Deny, Warn or Allow. What is only audited is allowed.
func (d Decision) Action() v1alpha1.Action {
	if len(d.Findings) == 0 || d.Findings[0].Action == v1alpha1.Audit {
		return v1alpha1.Allow
	}
	return d.Findings[0].Action
}

func (d Decision) denyingGates() (gates []*Gate) {
	for _, f := range d.Findings {
		if f.Action == v1alpha1.Deny {
			gates = append(gates, f.Gates...)
		}
	}
	slices.SortFunc(gates, compareGates)
	return slices.Compact(gates)
}

func (d *Decision) excuseDenials(excuse string) {
	for i, f := range d.Findings {
		if f.Action == v1alpha1.Deny {
			d.Findings[i].Action, d.Findings[i].Excuse = v1alpha1.Warn, excuse
		}
	}
}

func (d *Decision) addUnchecked(target object.Key, g *Gate, problem string) {
	text := Text{Problem: Clean(problem)}
	f := Finding{Target: target, Status: health.Unknown, Action: v1alpha1.Warn, Unchecked: true, Text: text, Public: text}
	if g != nil {
		f.Gates = []*Gate{g}
	}
	// It leads the warnings, so that it is not the one left out of too many.
	position, _ := slices.BinarySearchFunc(d.Findings, f, func(a, b Finding) int { return strictness(b.Action) - strictness(a.Action) })
	d.Findings = slices.Insert(d.Findings, position, f)
}

// Gate returns the label of the first gate that takes the action, or "".
func (f Finding) Gate() string {
	if len(f.Gates) == 0 {
		return ""
	}
	return f.Gates[0].Label()
}

// Message returns the whole finding on one line.
func (f Finding) Message() string { return f.line(f.Text) }

// PublicMessage is Message for anyone who may read the changed object's namespace.
func (f Finding) PublicMessage() string { return f.line(f.Public) }

func (f Finding) line(text Text) string {
	var line strings.Builder
	line.Grow(len(text.Problem) + 64)
	line.WriteString(text.Problem)
	for _, cause := range text.Causes {
		line.WriteString("; because " + cause)
	}
	if len(f.Gates) > 0 {
		line.WriteString(" (gate " + strconv.Quote(f.Gate()))
		if f.Excuse != "" {
			line.WriteString(" does not deny: " + Clean(f.Excuse))
		}
		line.WriteByte(')')
	}
	for _, message := range gateMessages(f.Gates) {
		line.WriteString(". " + message)
	}
	return Defuse(line.String())
}

func gateMessages(gates []*Gate) (messages []string) {
	for _, g := range gates {
		if message := Clean(g.Spec.Message); message != "" && !slices.Contains(messages, message) {
			messages = append(messages, message)
		}
	}
	return messages
}

// maxDenialsShown keeps a denial readable.
const maxDenialsShown = 10

// Denial returns the text with which a change is refused. Its last line says how to override.
func (d Decision) Denial(changed object.Key) string {
	gates := d.denyingGates()
	names := make([]string, len(gates))
	for i, g := range gates {
		names[i] = strconv.Quote(g.Label())
	}
	noun := "gate"
	if len(gates) > 1 {
		noun = "gates"
	}
	lines := []string{Clean(changed.String()) + " needs healthy prerequisites (" + noun + " " + strings.Join(names, ", ") + "):"}
	denials := slices.DeleteFunc(slices.Clone(d.Findings), func(f Finding) bool { return f.Action != v1alpha1.Deny })
	for _, f := range denials[:min(len(denials), maxDenialsShown)] {
		lines = append(lines, "  "+f.Text.Problem)
		for _, cause := range f.Text.Causes {
			lines = append(lines, "    because "+cause)
		}
	}
	if more := len(denials) - maxDenialsShown; more > 0 {
		lines = append(lines, "  and "+strconv.Itoa(more)+" more")
	}
	lines = append(lines, gateMessages(gates)...)
	if d.VoidOverride != nil {
		lines = append(lines, "The override does not count: "+Clean(d.VoidOverride.Error())+".")
	}
	lines = append(lines, `To override, annotate the object or its namespace with `+v1alpha1.OverrideAnnotation+`="<RFC 3339 expiry> <reason>" (needs the verb "`+OverrideVerb+`" on the `+noun+").")
	return Defuse(strings.Join(lines, "\n"))
}
