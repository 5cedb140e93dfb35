package freeze_test

import (
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/fielderror"
	"github.com/healthgate/healthgate/pkg/freeze"
)

func compile(t *testing.T, text string) (*freeze.Calendar, error) {
	t.Helper()
	var specs []v1alpha1.Freeze
	if err := yaml.Unmarshal([]byte("["+text+"]"), &specs); err != nil {
		t.Fatal(err)
	}
	var problems fielderror.List
	calendar := freeze.Compile(specs, field.NewPath("freezes"), &problems)
	return calendar, problems.Err()
}

func TestWindows(t *testing.T) {
	const weekend = `{schedule: "0 17 * * FRI", duration: 63h, timeZone: Europe/Berlin}`
	for name, c := range map[string]struct {
		freezes string
		// ends maps moments to the end of the freeze that holds then, or to "".
		ends map[string]string
	}{
		"first and last second": {weekend, map[string]string{
			"2027-01-08T15:59:59Z": "", "2027-01-08T16:00:00Z": "2027-01-11T07:00:00Z", "2027-01-11T06:59:59Z": "2027-01-11T07:00:00Z", "2027-01-11T07:00:00Z": "",
		}},
		"summer time": {weekend, map[string]string{
			"2027-03-28T12:00:00Z": "2027-03-29T07:00:00Z", "2027-04-02T15:00:00Z": "2027-04-05T06:00:00Z", "2027-10-31T12:00:00Z": "2027-11-01T06:00:00Z",
		}},
		"an hour that is skipped": {`{schedule: "30 2 * * *", duration: 1h, timeZone: Europe/Berlin}`, map[string]string{
			"2027-03-28T01:45:00Z": "", "2027-03-29T00:45:00Z": "2027-03-29T01:30:00Z",
		}},
		"touching":         {weekend + `, {from: "2027-01-11T07:00:00Z", until: "2027-01-12T00:00:00Z"}`, map[string]string{"2027-01-09T00:00:00Z": "2027-01-12T00:00:00Z"}},
		"overlapping":      {`{until: "2027-01-09T00:00:00Z"}, ` + weekend, map[string]string{"2026-12-30T00:00:00Z": "2027-01-11T07:00:00Z", "2027-01-12T00:00:00Z": ""}},
		"minute by minute": {`{schedule: "* * * * SAT,SUN", duration: 1m}`, map[string]string{"2027-01-09T00:00:30Z": "2027-01-11T00:00:00Z"}},
	} {
		calendar, err := compile(t, c.freezes)
		if err != nil {
			t.Fatal(err)
		}
		for moment, want := range c.ends {
			now, _ := time.Parse(time.RFC3339, moment)
			got := ""
			if window := calendar.At(now); window.Holds(now) {
				got = window.Until.UTC().Format(time.RFC3339)
			}
			if got != want {
				t.Errorf("%s, at %s: frozen until %q, want %q", name, moment, got, want)
			}
		}
	}
}

func TestBadFreezesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{schedule: "0 17 * *", duration: 1h}`:                          "expected exactly 5 fields",
		`{schedule: "0 0 30 2 *", duration: 1h}`:                        "no day matches",
		`{schedule: "TZ=UTC", duration: 1h}`:                            "timeZone",
		`{schedule: "0 0 * * *", duration: 1h, timeZone: Europe/Bonn}`:  "Europe/Bonn",
		`{schedule: "0 0 * * *"}`:                                       "duration",
		`{from: "2027-01-02T00:00:00Z", until: "2027-01-01T00:00:00Z"}`: "after from",
		`{reason: why}`: "either",
	} {
		if _, err := compile(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
