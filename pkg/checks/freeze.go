package checks

import (
	"context"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/fielderror"
	"github.com/healthgate/healthgate/pkg/freeze"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// InFreeze is the reason of a change that is asked for during a freeze.
const InFreeze Reason = "Frozen"

var viaFreeze = &rules.Reference{Reference: v1alpha1.Reference{Name: "freezes"}}

// Freezes checks the clock against a gate's freezes.
type Freezes struct {
	*freeze.Calendar
	gate object.Key
}

func compileFreezes(source Source, problems *fielderror.List) []Check {
	if len(source.Freezes) == 0 {
		return nil
	}
	return []Check{&Freezes{freeze.Compile(source.Freezes, source.Path.Child("freezes"), problems), source.Gate}}
}

// Needs implements Check.
func (*Freezes) Needs([]*rules.Rule) Needs { return Needs{} }

// Evaluate implements Check.
func (f *Freezes) Evaluate(_ context.Context, subject *Subject, _ graph.Graph) []Result {
	window := f.At(subject.Now)
	if !window.Holds(subject.Now) {
		return nil
	}
	text := "changes are frozen until "
	if window.Endless {
		text += "at least "
	}
	text += window.Until.Format("Mon 2006-01-02 15:04:05 MST")
	if reason := window.Reason(); reason != "" {
		text += ": " + reason
	}
	return []Result{{
		Assessment: graph.Assessment{Target: f.gate, State: health.State{Status: health.Suspended, Message: text}},
		Reason:     InFreeze, Check: f, Class: Frozen, Link: rules.Link{Via: viaFreeze}, Strict: true, Summary: text,
	}}
}
