// Package history works out what an object's own timestamps cannot say: how long it has been well or
// ill, which images have soaked, and which specs it has had. It is pure: Observe takes an object's
// past and its present, and returns its new past.
package history

import (
	"reflect"
	"slices"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Past is what is remembered of an object. It never changes once it is shared.
type Past = v1alpha1.ObjectHistory

type moment = v1alpha1.Moment

// Source returns the past of an object, which may have been deleted, or nil if none is known.
type Source func(object.Key) *Past

// Of is the same, and also works on a nil Source.
func (s Source) Of(key object.Key) *Past {
	if s == nil {
		return nil
	}
	return s(key)
}

// Options say what an observation adds to.
type Options struct {
	// Past is nil for an object that is seen for the first time. Its timestamps then stand in.
	Past *Past
	Now  time.Time
	// Versions says that specs are to be remembered, since a gate could deny a rollback.
	Versions bool
}

// maxChanges bounds the earlier phases that are kept.
const maxChanges = 5

// step is one observation of an object.
type step struct {
	before, after *Past
	now           moment
	// first says that this object has not been seen before, though a namesake may have.
	first, specChanged bool
}

// Observe judges an object in the light of its past, and returns its new past. That is the same
// pointer if nothing has changed.
func Observe(rule *rules.Rule, obj *object.Object, images []string, o Options) (health.Verdict, *Past) {
	s := begin(rule, obj, o)
	verdict := rule.JudgeKnowing(obj, s.known())
	if verdict.NotRun {
		return verdict, o.Past
	}
	if s.specChanged {
		s.after.SpecSince = v1alpha1.MomentOf(verdict.Changed)
	}
	s.advanceClocks(&verdict)
	if o.Versions {
		s.noteVersion(rule, obj)
	}
	s.noteSoaks(images, verdict.State)
	if reflect.DeepEqual(o.Past, s.after) {
		return verdict, o.Past
	}
	return verdict, s.after
}

func begin(rule *rules.Rule, obj *object.Object, o Options) step {
	uid, spec := v1alpha1.Digest(object.DigestText(obj.UID)), SpecOf(rule, obj)
	s := step{before: o.Past, now: v1alpha1.MomentOf(o.Now)}
	s.first = o.Past == nil || o.Past.UID != uid || o.Past.Deleted != 0
	if s.first {
		s.before = &Past{Name: obj.Clone().Name, UID: uid}
		if o.Past != nil {
			ended := Deleted(o.Past, o.Now)
			s.before.Versions, s.before.Soaks = ended.Versions, ended.Soaks
		}
	}
	s.after, s.specChanged = new(*s.before), s.before.Spec != spec
	s.after.Spec, s.after.Generation = spec, obj.Generation
	return s
}

// SpecOf returns the digest of all that matters in an object.
func SpecOf(rule *rules.Rule, obj *object.Object) v1alpha1.Digest {
	return v1alpha1.Digest(rule.SpecDigest(obj))
}

func (s step) known() health.Known {
	switch {
	case s.first:
		return health.Known{}
	case s.specChanged:
		return health.Known{SpecSince: s.now.Time()}
	}
	return health.Known{SpecSince: s.before.SpecSince.Time(), StillFailing: s.before.Phase == v1alpha1.Failing && s.before.WasHealthy}
}

// Deleted returns the past of an object that is gone.
func Deleted(past *Past, now time.Time) *Past {
	if past.Deleted != 0 {
		return past
	}
	s := step{before: past, now: v1alpha1.MomentOf(now)}
	s.after = &Past{Name: past.Name, Deleted: s.now, Versions: slices.Clone(past.Versions), Soaks: past.Soaks}
	s.endHealthyVersions()
	s.noteSoaks(nil, health.State{})
	return s.after
}

// ReplacementWindow is how long after a deletion the creation of a namesake is a replacement.
const ReplacementWindow = 5 * time.Minute

// JustExisted says whether an object with this past existed within the ReplacementWindow. Its deletion
// may not have been seen yet.
func JustExisted(past *Past, now time.Time) bool {
	return past != nil && (past.Deleted == 0 || now.Sub(past.Deleted.Time()) <= ReplacementWindow)
}
