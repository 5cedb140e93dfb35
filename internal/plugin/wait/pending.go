package wait

import (
	"fmt"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/check"
	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
)

// ForFindings returns the findings whose action does not pass.
func ForFindings(results []check.Result, fails func(v1alpha1.Action) bool) (pending []Pending) {
	for _, result := range results {
		for _, f := range result.Findings {
			if fails(f.Action) {
				line := []screen.Span{screen.Bold(result.Key.String() + ":"), screen.Cleaned(" " + f.Message())}
				pending = append(pending, Pending{fmt.Sprint(result.Key, f.Gate(), f.Target, f.Status, f.Action, f.Text.Causes), line})
			}
		}
	}
	return pending
}

// Soak tells which objects have yet to be Healthy for long enough.
type Soak struct {
	For time.Duration
	// firstSeen stands in for the objects that do not say since when they are Healthy.
	firstSeen map[object.Key]time.Time
}

// Pending returns nothing if the object is done.
func (s *Soak) Pending(key object.Key, state health.State, now time.Time) []Pending {
	text := wording.Describe(graph.Assessment{State: state}, now)
	if state.Status != health.Healthy {
		delete(s.firstSeen, key)
	} else if age := now.Sub(s.healthySince(key, state, now)); s.For > 0 && age < s.For {
		text = " " + checks.SoakShortfall(age, s.For)
	} else {
		return nil
	}
	return []Pending{{fmt.Sprint(key, state.Status, state.Message), []screen.Span{screen.Bold(key.String()), screen.Plain(text)}}}
}

func (s *Soak) healthySince(key object.Key, state health.State, now time.Time) time.Time {
	if !state.Since.IsZero() {
		return state.Since
	}
	if s.firstSeen == nil {
		s.firstSeen = map[object.Key]time.Time{}
	}
	if s.firstSeen[key].IsZero() {
		s.firstSeen[key] = now
	}
	return s.firstSeen[key]
}
