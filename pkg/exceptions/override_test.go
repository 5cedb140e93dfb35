package exceptions_test

import (
	"testing"
	"time"

	"github.com/healthgate/healthgate/pkg/exceptions"
)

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
		override, err := exceptions.ParseOverride(value, noon)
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
		override, err := exceptions.ParseOverride(value, noon)
		if left := override.Expires.Sub(noon); err == nil && (left <= 0 || left > exceptions.MaxOverride || override.Reason == "") {
			t.Errorf("%q counts as %v", value, override)
		}
	})
}
