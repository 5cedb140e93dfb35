package health

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"github.com/healthgate/healthgate/pkg/object"
)

// times is what an object tells of when its spec and its status were written.
type times struct {
	writes object.Writes
	// observed is the generation that the status describes, if it tells.
	observed *int64
	// transition is the newest among the conditions.
	transition time.Time
	// changed is when the object was created, or its spec last changed.
	changed      time.Time
	defaultSince time.Time
}

func readTimes(obj *object.Object, unimportant *object.Paths, result Result, specSince time.Time) (t times) {
	t.observed, t.transition = readStatus(obj)
	if result.ObservedGeneration != 0 {
		t.observed = &result.ObservedGeneration
	}
	needsDefault := t.transition.IsZero() && result.Since == ""
	// Reading managedFields is slow, and most objects have no use for them.
	if needsDefault || result.SinceStatusWrite || obj.Generation != 1 || t.observed != nil && *t.observed < 1 {
		t.writes = obj.Writes(unimportant)
	}
	// An annotation moves its manager's time, and with it that of the spec.
	if !specSince.IsZero() && (t.writes.Spec.After(specSince) || t.writes.Spec.IsZero() && specSince.After(obj.Created())) {
		t.writes.Spec = specSince
	}
	t.defaultSince, t.changed = t.transition, obj.Created()
	if needsDefault {
		t.defaultSince = t.writes.Any
	}
	if obj.Generation != 1 {
		t.changed = object.Later(t.changed, t.writes.Spec)
	}
	return t
}

// unobserved says what the controller has yet to do if the status describes an older spec, or is "".
func (t times) unobserved(obj *object.Object, result Result) string {
	if t.observed != nil {
		if *t.observed < obj.Generation {
			return fmt.Sprintf("its controller has not yet observed generation %d", obj.Generation)
		}
		return ""
	}
	// Without a generation in the status, only the order of the writes tells a repair. They may
	// share a second. A controller that finds nothing new writes nothing, so only a failure is set aside.
	failing := result.Status == Degraded && !result.Final || result.DegradedAfter != ""
	reported := object.Later(t.writes.Status, t.transition)
	if failing && obj.Generation > 1 && !reported.IsZero() && !t.writes.Spec.Before(reported) {
		return "its spec has changed since its controller last reported"
	}
	return ""
}

// markStale makes the verdict what it is worth when it describes the spec from before a change.
func (v *Verdict) markStale(waiting string, writes object.Writes) {
	if v.Status == Healthy {
		// Whatever raised the generation, the controller gets its quiet minutes to catch up.
		v.Changed = object.Later(v.Changed, writes.Any)
	}
	v.State = v.stale(waiting, writes.Spec)
	for i := range v.Parts {
		v.Parts[i].State = v.Parts[i].stale(waiting, writes.Spec)
	}
	v.Later = slices.DeleteFunc(v.Later, func(State) bool { return writes.Spec.IsZero() })
	for i := range v.Later {
		v.Later[i].Since = object.Later(v.Later[i].Since, writes.Spec.Add(Grace))
	}
}

// stale lets an old failure count again after the grace, so that a dead controller hides none.
func (s State) stale(waiting string, changed time.Time) State {
	failing := s.Status == Degraded || !s.DegradedAt.IsZero()
	switch {
	case s.Status == Healthy:
		return State{Status: Progressing, Message: waiting, Since: changed, Waiting: true, Idle: s.Idle, ExplainedBy: explainedByNothing}
	case !failing:
		return s
	case changed.IsZero():
		s.DegradedAt, s.Patience, s.ExplainedBy = time.Time{}, 0, explainedByNothing
	default:
		s.DegradedAt, s.Patience = object.Later(s.DegradedAt, changed.Add(Grace)), max(s.Patience, Grace)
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
