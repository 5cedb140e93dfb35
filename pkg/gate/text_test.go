package gate_test

import (
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/healthgate/healthgate/pkg/gate"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"plain text":                "plain text",
		"two\r\nlines\tand a tab":   "two lines and a tab",
		"\x1b[2Jcleared":            "[2Jcleared",
		"right\u202eto left, été":   "right to left, été",
		strings.Repeat("é", 10_000): strings.Repeat("é", gate.MaxTextRunes) + "...",
	} {
		if got := gate.Clean(text); got != want {
			t.Errorf("Clean(%.40q) = %.40q, want %.40q", text, got, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("field is\nimmutable \xff\x00\u009b")
	f.Fuzz(func(t *testing.T, text string) {
		got := gate.Defuse(gate.Clean(text))
		if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) || utf8.RuneCountInString(got) > gate.MaxTextRunes+3 ||
			strings.Contains(got, "is immutable") || strings.Contains(got, "immutable field") {
			t.Errorf("%q is not safe to send", got)
		}
	})
}

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func TestParseOverride(t *testing.T) {
	for value, want := range map[string]string{
		"2026-01-01T13:00:00Z the  outage":  "2026-01-01T13:00:00Z the outage",
		" 2026-01-01T15:00:00+02:00\tfire ": "2026-01-01T13:00:00Z fire",
		"2026-01-01T13:00:00Z":              `it must read "<RFC 3339 expiry> <reason>"`,
		"tomorrow please":                   `"tomorrow" is not an RFC 3339 time`,
		"2026-01-01T11:55:00Z late":         "it expired 5m ago",
		"2026-01-02T12:00:01Z for good":     "it must expire within 24h",
	} {
		override, err := gate.ParseOverride(value, noon)
		got := override.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}

func FuzzOverride(f *testing.F) {
	f.Add("2026-01-01T13:00:00.5+00:30 the outage")
	f.Fuzz(func(t *testing.T, value string) {
		override, err := gate.ParseOverride(value, noon)
		if left := override.Expires.Sub(noon); err == nil && (left <= 0 || left > gate.MaxOverride || override.Reason == "") {
			t.Errorf("%q counts as %v", value, override)
		}
	})
}
