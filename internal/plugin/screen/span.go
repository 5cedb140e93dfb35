package screen

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/health"
)

// Span is text that is safe to print, in one style.
type Span struct {
	text string
	// style is the parameter of an SGR escape sequence.
	style string
}

func (s Span) width() int { return utf8.RuneCountInString(s.text) }

// String returns the text without its style.
func (s Span) String() string { return s.text }

func styled(style string) func(string) Span {
	return func(text string) Span {
		// Cleaning drops the blank that sets a span off from the one before.
		rest := strings.TrimLeft(text, " ")
		return Span{text[:len(text)-len(rest)] + display.Clean(rest), style}
	}
}

// Spans of any text, which they clean.
var (
	Plain  = styled("")
	Bold   = styled("1")
	Faint  = styled("2")
	Red    = styled("31")
	Green  = styled("32")
	Yellow = styled("33")
)

// Layout is the program's own text, whose spacing is kept.
func Layout(text string) Span { return Span{text: text} }

// Cleaned is text whose pieces the engine has cleaned, and which may be longer than one piece.
func Cleaned(text string) Span { return Span{text: text} }

// Behind returns the span with the program's own text before it.
func (s Span) Behind(layout string) Span { return Span{layout + s.text, s.style} }

// Action colours what a gate does.
func Action(action v1alpha1.Action) Span {
	switch action {
	case v1alpha1.Deny:
		return Red(string(action))
	case v1alpha1.Warn:
		return Yellow(string(action))
	default:
		return Green(string(action))
	}
}

// Status colours a state's status.
func Status(state health.State) Span {
	switch {
	case state.Status == health.Healthy:
		return Green(string(state.Status))
	case state.Status == health.Degraded && state.Serving:
		return Yellow("Degraded (serving)")
	case state.Status == health.Degraded || state.Status == health.Missing:
		return Red(string(state.Status))
	case state.Status == "":
		return Faint("-")
	}
	return Yellow(string(state.Status))
}

// Age says for how long a state has held.
func Age(state health.State, now time.Time) Span {
	if state.Since.IsZero() {
		return Faint("-")
	}
	return Plain(display.Age(now.Sub(state.Since)))
}

// Header returns the first row of a table.
func Header(titles ...string) (row []Span) {
	for _, title := range titles {
		row = append(row, Plain(title))
	}
	return row
}
