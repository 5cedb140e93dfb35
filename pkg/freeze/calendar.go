// Package freeze works out when a gate's freezes begin and end.
package freeze

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	// The image has no time zones.
	_ "time/tzdata"

	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/fielderror"
)

const (
	maxDuration = 366 * 24 * time.Hour
	// maxJoined bounds the freezes that are joined to find an end. It covers a week of single minutes.
	maxJoined = 11000
)

// Window is a time without a gap in which some freeze holds. Its end is not part of it.
type Window struct {
	From, Until time.Time
	// Endless says that the search for the end stopped at Until.
	Endless bool
	// Reasons are those of the freezes in it, each once.
	Reasons []string
}

// Holds says whether a moment is in the window.
func (w *Window) Holds(now time.Time) bool {
	return w != nil && !now.Before(w.From) && now.Before(w.Until)
}

// Calendar holds a gate's freezes. It is safe for concurrent use.
type Calendar struct {
	freezes []freeze
	// known spares most requests the schedules.
	known atomic.Pointer[answer]
}

type answer struct {
	asked  time.Time
	window *Window
}

type freeze struct {
	v1alpha1.Freeze
	schedule cron.Schedule
	zone     *time.Location
}

// Compile leaves out the freezes that have a problem.
func Compile(specs []v1alpha1.Freeze, path *field.Path, problems *fielderror.List) *Calendar {
	c := &Calendar{}
	for i, spec := range specs {
		f, faulty, err := compile(spec)
		if err == nil {
			c.freezes = append(c.freezes, f)
		}
		problems.Add(path.Index(i).Child(faulty), err)
	}
	return c
}

func compile(spec v1alpha1.Freeze) (f freeze, faultyField string, err error) {
	f = freeze{Freeze: spec, zone: time.UTC}
	switch {
	case spec.Schedule == "" && (spec.Until == nil || spec.Duration != nil || spec.TimeZone != ""), spec.Schedule != "" && (spec.From != nil || spec.Until != nil):
		return f, "schedule", errors.New("give either schedule and duration, or until")
	case spec.Schedule == "" && spec.From != nil && !spec.From.Before(spec.Until):
		return f, "until", errors.New("must be after from")
	case spec.Schedule == "":
		return f, "", nil
	case spec.Duration == nil || spec.Duration.Duration < time.Second || spec.Duration.Duration > maxDuration:
		return f, "duration", errors.New("must be between a second and a year")
	case strings.Contains(spec.Schedule, "TZ="), strings.HasPrefix(spec.Schedule, "@every"):
		return f, "schedule", errors.New("give five fields, and the zone in timeZone")
	}
	f.zone, err = time.LoadLocation(spec.TimeZone)
	if err != nil || spec.TimeZone == "Local" {
		return f, "timeZone", fmt.Errorf("%q is not a time zone such as Europe/Berlin", spec.TimeZone)
	}
	f.schedule, err = cron.ParseStandard(spec.Schedule)
	if err == nil && f.schedule.Next(time.Now()).IsZero() {
		err = errors.New("no day matches it")
	}
	return f, "schedule", err
}

// next returns the freeze's first time that ends after a moment. Its end is zero if there is none.
func (f freeze) next(after time.Time) (from, until time.Time) {
	if f.schedule == nil {
		if f.From != nil {
			from = f.From.UTC()
		}
		if f.Until.After(after) {
			until = f.Until.UTC()
		}
		return from, until
	}
	from = f.schedule.Next(after.Add(-f.Duration.Duration).In(f.zone))
	if from.IsZero() {
		return from, from
	}
	return from, from.Add(f.Duration.Duration)
}

// At returns the window that holds at a moment, or else the next, or nil.
func (c *Calendar) At(now time.Time) *Window {
	known := c.known.Load()
	if known == nil || now.Before(known.asked) || known.window != nil && !now.Before(known.window.Until) {
		known = &answer{now, c.find(now)}
		c.known.Store(known)
	}
	return known.window
}

func (c *Calendar) find(now time.Time) (w *Window) {
	for _, f := range c.freezes {
		if from, until := f.next(now); !until.IsZero() && (w == nil || from.Before(w.From)) {
			w = &Window{From: from, Until: until}
		}
	}
	if w == nil {
		return nil
	}
	for _, f := range c.freezes {
		if from, until := f.next(now); !until.IsZero() && !from.After(w.Until) {
			w.addReason(f.Reason)
		}
	}
	for steps := 0; ; steps += len(c.freezes) {
		if !c.extend(w) {
			return w
		} else if steps > maxJoined {
			w.Endless = true
			return w
		}
	}
}

// extend joins the freezes that overlap or touch the window's end, and says whether there were any.
func (c *Calendar) extend(w *Window) (extended bool) {
	for _, f := range c.freezes {
		if from, until := f.next(w.Until); until.After(w.Until) && !from.After(w.Until) {
			w.Until, extended = until, true
			w.addReason(f.Reason)
		}
	}
	return extended
}

func (w *Window) addReason(reason string) {
	if reason != "" && !slices.Contains(w.Reasons, reason) {
		w.Reasons = append(w.Reasons, reason)
	}
}

// Reason joins the reasons.
func (w *Window) Reason() string { return strings.Join(w.Reasons, ", ") }
