package wording

import (
	"strconv"
	"strings"
	"time"

	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
)

// maxNamed bounds the parts, and the members of a selection, that one finding names.
const maxNamed = 3

// Describe completes a sentence that begins with the target's name:
// ` listener "https" is Degraded for 12m: secret not found`. The result has yet to be cleaned.
func Describe(a graph.Assessment, now time.Time) string {
	if a.Lacks != "" {
		return " " + a.Lacks
	}
	var text strings.Builder
	text.Grow(len(a.Message) + 64)
	verb := " is "
	for i, part := range a.Parts[:min(len(a.Parts), maxNamed)] {
		switch {
		case i > 0:
			text.WriteByte(',')
		case len(a.Parts) > 1:
			text.WriteString(" " + part.Type + "s")
			verb = " are "
		default:
			text.WriteString(" " + part.Type)
		}
		text.WriteString(" " + strconv.Quote(part.Name))
	}
	if more := len(a.Parts) - maxNamed; more > 0 {
		text.WriteString(" and " + strconv.Itoa(more) + " more")
	}
	text.WriteString(verb + string(a.Status))
	if !a.Since.IsZero() {
		text.WriteString(" for " + display.Age(now.Sub(a.Since)))
	}
	switch {
	case a.Status != health.Degraded:
	case a.OthersServe:
		text.WriteString(" while others serve")
	case a.Serving:
		text.WriteString(" but still serving")
	}
	if a.Message != "" {
		text.WriteString(": " + a.Message)
	}
	return text.String()
}
