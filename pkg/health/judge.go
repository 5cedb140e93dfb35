package health

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/healthgate/healthgate/pkg/object"
)

// maxMessageBytes bounds what the index keeps of a message. It is more than is ever shown.
const maxMessageBytes = 2048

// Evaluator runs a kind's script or expressions. It is safe for concurrent use.
type Evaluator interface {
	Evaluate(obj *object.Object) (Result, error)
}

// Known is what has been seen of an object before. Its zero value leaves all to the object's timestamps.
type Known struct {
	// SpecSince is a time after which the spec has not changed.
	SpecSince time.Time
	// StillFailing says that the object was failing under this very spec, so a new generation is no repair.
	StillFailing bool
}

// Judge evaluates an object and makes the adjustments that hold for every kind. In order: an
// object being deleted is Progressing; a failed script is Unknown; since gets its default; and a
// status that describes an older spec is Progressing. unimportant holds the paths whose change is no
// change of the spec.
func Judge(evaluator Evaluator, obj *object.Object, unimportant *object.Paths, known Known) Verdict {
	if obj.Deleting() {
		return Verdict{State: State{Status: Progressing, Message: "being deleted", Since: obj.Deleted(), ExplainedBy: explainedByNothing}}
	}
	result, err := evaluator.Evaluate(obj)
	if err != nil {
		verdict := failure(err)
		verdict.Volatile = result.ReadClock || errors.Is(err, errStopped)
		verdict.NotRun = errors.Is(err, ErrNotRun)
		return verdict
	}
	times := readTimes(obj, unimportant, result, known.SpecSince)
	if result.SinceStatusWrite {
		result = result.notBefore(times.writes.Status)
	}
	verdict, err := result.verdict(obj, times.defaultSince)
	if err != nil {
		return failure(err)
	}
	verdict.Changed = times.changed
	if waiting := times.unobserved(obj, result); waiting != "" && !known.StillFailing {
		verdict.markStale(waiting, times.writes)
	}
	return verdict
}

// notBefore makes a result begin no earlier than a time. Where neither tells when, no deadline runs.
func (r Result) notBefore(earliest time.Time) Result {
	since := object.Later(object.ParseTime(r.Since), earliest)
	if !since.IsZero() {
		r.Since = since.Format(time.RFC3339)
		return r
	}
	if r.Waiting == Unsaid && r.DegradedAfter != "" {
		r.Waiting = No
	}
	r.DegradedAfter = ""
	return r
}

func failure(err error) Verdict {
	return Verdict{State: State{Status: Unknown, Message: truncate("health check failed: " + err.Error())}, Failed: true}
}

// truncate returns a bounded copy that does not hold the object's JSON in memory.
func truncate(message string) string {
	return strings.Clone(message[:min(len(message), maxMessageBytes)])
}

func (r Result) verdict(obj *object.Object, defaultSince time.Time) (verdict Verdict, err error) {
	verdict = Verdict{Ports: r.Ports.shared(), Provisional: r.Provisional, Volatile: r.ReadClock, Parts: make([]Part, len(r.Parts))}
	verdict.State, err = r.state(obj, defaultSince)
	if err != nil {
		return verdict, err
	}
	for i, part := range r.Parts {
		verdict.Parts[i] = Part{Type: cmp.Or(part.Type, "part"), Name: strings.Clone(part.Name), Hostname: strings.Clone(part.Hostname), Port: part.Port, Admits: part.Admits.compile()}
		verdict.Parts[i].State, err = part.state(obj, verdict.Since)
		if err != nil {
			return verdict, fmt.Errorf("part %q: %w", part.Name, err)
		}
	}
	for _, later := range r.Later {
		state, err := later.state(obj, time.Time{})
		if err != nil {
			return verdict, fmt.Errorf("later: %w", err)
		}
		if !object.ParseTime(later.Since).IsZero() {
			verdict.Later = append(verdict.Later, state)
		}
	}
	return verdict, nil
}

func (r Result) state(obj *object.Object, defaultSince time.Time) (State, error) {
	state := State{
		Status: r.Status, Message: truncate(r.Message), Since: object.ParseTime(r.Since),
		Serving: r.Serving, Waiting: r.IsWaiting(), Final: r.Final, Transient: r.Transient, ReportsError: r.Waiting == No,
		Idle: r.Idle, Outage: r.Outage, ExplainedBy: newExplainers(r.ExplainedBy),
	}
	if r.Status == "" {
		return state, errors.New("the script returned no status")
	}
	if state.Since.IsZero() {
		state.Since = defaultSince
	}
	state.Since = object.Later(state.Since, obj.Created())
	if r.DegradedAfter == "" || r.Status != Progressing {
		return state, nil
	}
	after, err := time.ParseDuration(r.DegradedAfter)
	if err != nil {
		return state, fmt.Errorf(`degradedAfter must be a duration such as "10m", not %q`, r.DegradedAfter)
	}
	// With no known beginning, nothing proves that the time has passed.
	if !state.Since.IsZero() {
		state.DegradedAt, state.Patience = state.Since.Add(after), after
	}
	return state, nil
}
