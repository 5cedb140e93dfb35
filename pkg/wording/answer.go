package wording

import (
	"slices"
	"strconv"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/object"
)

// maxDenialsShown keeps a denial readable.
const maxDenialsShown = 10

// Line returns a finding on one line. exception is why the first of the gates does not deny, or "".
func Line(text Text, gates []*gate.Gate, exception string) string {
	var line strings.Builder
	line.Grow(len(text.Problem) + 64)
	line.WriteString(text.Problem)
	for _, cause := range text.Causes {
		line.WriteString("; because " + cause)
	}
	if len(gates) > 0 {
		line.WriteString(" (gate " + strconv.Quote(gates[0].Label()))
		if exception != "" {
			line.WriteString(" does not deny: " + display.Clean(exception))
		}
		line.WriteByte(')')
	}
	for _, message := range gateMessages(gates) {
		line.WriteString(". " + message)
	}
	return display.Defuse(line.String())
}

func gateMessages(gates []*gate.Gate) (messages []string) {
	for _, g := range gates {
		if message := display.Clean(g.Spec.Message); message != "" && !slices.Contains(messages, message) {
			messages = append(messages, message)
		}
	}
	return messages
}

// Denial returns the text with which gates refuse a change. Its last line says how to override.
func Denial(changed object.Key, frozen bool, gates []*gate.Gate, problems []Text, hints []string) string {
	names := make([]string, len(gates))
	for i, g := range gates {
		names[i] = strconv.Quote(g.Label())
	}
	noun := "gate"
	if len(gates) > 1 {
		noun = "gates"
	}
	heading := " needs healthy prerequisites ("
	if frozen {
		heading = " may not be changed now ("
	}
	lines := []string{display.Clean(changed.String()) + heading + noun + " " + strings.Join(names, ", ") + "):"}
	for _, text := range problems[:min(len(problems), maxDenialsShown)] {
		lines = append(lines, "  "+text.Problem)
		for _, cause := range text.Causes {
			lines = append(lines, "    because "+cause)
		}
	}
	if more := len(problems) - maxDenialsShown; more > 0 {
		lines = append(lines, "  and "+strconv.Itoa(more)+" more")
	}
	lines = append(lines, gateMessages(gates)...)
	for _, hint := range hints {
		lines = append(lines, display.Clean(hint)+".")
	}
	lines = append(lines, `To override, annotate the object or its namespace with `+v1alpha1.OverrideAnnotation+`="<RFC 3339 expiry> <reason>" (needs the verb "`+v1alpha1.OverrideVerb+`" on the `+noun+").")
	return display.Defuse(strings.Join(lines, "\n"))
}

// LacksPermission says that healthgate may not read some resources.
func LacksPermission(resources []string) string {
	return "healthgate lacks the permission to list and watch " + strings.Join(resources, ", ")
}
