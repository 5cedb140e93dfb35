package object

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Writes are the times in an object's managedFields. Each is zero where no entry tells it. An entry has
// one time for all of its fields, so a time may be too late, but hardly ever too early.
type Writes struct {
	Any, Status time.Time
	// Spec is the last write of a manager that owns something that matters, and none of the status.
	Spec time.Time
}

// Writes reads the times of the last writes. unimportant holds the paths whose change does not matter.
func (o *Object) Writes(unimportant *Paths) (last Writes) {
	gjson.Parse(o.managedFields).ForEach(func(_, entry gjson.Result) bool {
		at, owned := ParseTime(entry.Get("time").Str), entry.Get("fieldsV1")
		last.Any = Later(last.Any, at)
		switch {
		case owned.Get("f:status").Exists():
			last.Status = Later(last.Status, at)
		case at.After(last.Spec) && ownsMore(owned, unimportant):
			last.Spec = at
		}
		return true
	})
	return last
}

// ownsMore says whether a set of managed fields holds one that is not at or below the paths.
func ownsMore(owned gjson.Result, than *Paths) (more bool) {
	owned.ForEach(func(key, within gjson.Result) bool {
		if key.Str == "." {
			return true
		}
		name, isField := strings.CutPrefix(key.Str, "f:")
		if !isField {
			name = ""
		}
		below := than.child(name)
		more = below == nil || len(below.ends) == 0 && (within.Raw == "{}" || ownsMore(within, below))
		return !more
	})
	return more
}
