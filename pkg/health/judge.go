package health

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// staleGrace is how long a controller has to take up a changed spec before its old failure
	// counts again.
	staleGrace = 10 * time.Minute
	// maxMessageBytes bounds what the index keeps of a message. It is more than is ever shown.
	maxMessageBytes = 2048
)

// Evaluator runs a kind's script or expressions. It is safe for concurrent use.
type Evaluator interface {
	Evaluate(obj *object.Object) (Result, error)
}

// Judge evaluates an object and makes the adjustments that hold for every kind. In order: an
// object being deleted is Progressing; a failed script is Unknown; since gets its default; and a
// status that describes an older spec is Progressing.
func Judge(evaluator Evaluator, obj *object.Object) Verdict {
	if obj.Deleting() {
		return Verdict{State: State{Status: Progressing, Message: "being deleted", Since: obj.Deleted()}}
	}
	result, err := evaluator.Evaluate(obj)
	if err != nil {
		verdict := failure(err)
		verdict.Volatile = result.ReadClock || errors.Is(err, errStopped)
		return verdict
	}
	observed, transition := readStatus(obj)
	if result.ObservedGeneration != 0 {
		observed = &result.ObservedGeneration
	}
	if transition.IsZero() && result.Since == "" {
		transition = obj.LastWrite("")
	}
	verdict := Verdict{Provisional: result.Provisional, Volatile: result.ReadClock}
	verdict.State, err = result.state(obj, transition)
	if err != nil {
		return failure(err)
	}
	verdict.Parts = make([]Part, len(result.Parts))
	for i, part := range result.Parts {
		verdict.Parts[i] = Part{Type: cmp.Or(part.Type, "part"), Name: strings.Clone(part.Name), Hostname: strings.Clone(part.Hostname), Port: part.Port}
		verdict.Parts[i].State, err = part.state(obj, verdict.Since)
		if err != nil {
			return failure(fmt.Errorf("part %q: %w", part.Name, err))
		}
	}
	if observed != nil && *observed < obj.Generation {
		changed := obj.LastWrite("spec")
		verdict.State = verdict.stale(obj.Generation, changed)
		for i := range verdict.Parts {
			verdict.Parts[i].State = verdict.Parts[i].stale(obj.Generation, changed)
		}
	}
	return verdict
}

func failure(err error) Verdict {
	return Verdict{State: State{Status: Unknown, Message: truncate("health check failed: " + err.Error())}, Failed: true}
}

// truncate returns a bounded copy that does not hold the object's JSON in memory.
func truncate(message string) string {
	return strings.Clone(message[:min(len(message), maxMessageBytes)])
}

func (r Result) state(obj *object.Object, defaultSince time.Time) (State, error) {
	state := State{Status: r.Status, Message: truncate(r.Message), Since: object.ParseTime(r.Since), Serving: r.Serving}
	if r.Status == "" {
		return state, errors.New("the script returned no status")
	}
	if state.Since.IsZero() {
		state.Since = defaultSince
	}
	state.Since = object.Later(state.Since, obj.Created())
	if r.DegradedAfter != "" && r.Status == Progressing {
		after, err := time.ParseDuration(r.DegradedAfter)
		if err != nil {
			return state, fmt.Errorf(`degradedAfter must be a duration such as "10m", not %q`, r.DegradedAfter)
		}
		// Without a start time, it cannot be told that the time has passed.
		if !state.Since.IsZero() {
			state.DegradedAt = state.Since.Add(after)
		}
	}
	return state, nil
}

// stale returns the state to report while the status still describes the spec from before a change.
func (s State) stale(generation int64, changed time.Time) State {
	waiting := fmt.Sprintf("its controller has not yet observed generation %d", generation)
	failing := s.Status == Degraded || !s.DegradedAt.IsZero()
	switch {
	case s.Status == Healthy:
		return State{Status: Progressing, Message: waiting, Since: changed}
	case !failing:
		return s
	case changed.IsZero():
		s.DegradedAt = time.Time{}
	default:
		s.DegradedAt = object.Later(s.DegradedAt, changed.Add(staleGrace))
	}
	s.Status, s.Since = Progressing, changed
	if s.Message != "" {
		waiting += "; before that: " + s.Message
	}
	s.Message = waiting
	return s
}

// readStatus returns the newest observedGeneration, if there is one, and the newest transition.
func readStatus(obj *object.Object) (observed *int64, transition time.Time) {
	read := func(name, value gjson.Result) bool {
		switch name.Str {
		case "observedGeneration":
			if generation, ok := generationOf(value); ok && (observed == nil || generation > *observed) {
				observed = &generation
			}
		case "lastTransitionTime":
			transition = object.Later(transition, object.ParseTime(value.Str))
		}
		return true
	}
	obj.Member("status").ForEach(func(name, value gjson.Result) bool {
		if name.Str == "conditions" {
			value.ForEach(func(_, condition gjson.Result) bool { condition.ForEach(read); return true })
		}
		return read(name, value)
	})
	return observed, transition
}

// generationOf reads a number, or a string that holds one, as Argo Rollouts writes it.
func generationOf(value gjson.Result) (int64, bool) {
	if value.Type == gjson.String {
		generation, err := strconv.ParseInt(value.Str, 10, 64)
		return generation, err == nil
	}
	return value.Int(), value.Type == gjson.Number
}
