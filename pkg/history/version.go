package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/pkg/workload"
)

const (
	// RollbackWindow is how long after an object was last Healthy under a spec it may return to it.
	RollbackWindow = 7 * 24 * time.Hour
	maxVersions    = 10
)

// VersionOf returns the digests of an object's spec.
func VersionOf(rule *rules.Rule, obj *object.Object) v1alpha1.Version {
	version := versionOfTemplate(rule.PodTemplate(obj), nil)
	version.Spec = SpecOf(rule, obj)
	return version
}

// VersionOfRevision returns the version that a ReplicaSet or the like stands for. Its controller kept
// it to go back to, so it counts as having been Healthy.
func VersionOfRevision(kept *rules.Revisions, revision *object.Object) v1alpha1.Version {
	version := versionOfTemplate(kept.PodTemplate(revision), kept.Ignore)
	version.FirstSeen, version.Healthy = v1alpha1.MomentOf(revision.Created()), true
	return version
}

func versionOfTemplate(template string, ignore []object.Path) v1alpha1.Version {
	if template == "" {
		return v1alpha1.Version{}
	}
	whole, pods := workload.Digests(template, ignore)
	return v1alpha1.Version{Template: v1alpha1.Digest(whole), Pods: v1alpha1.Digest(pods)}
}

// RunningVersion is a workload's version as its revisions are compared: without what their controller writes.
// The rule must have Revisions.
func RunningVersion(rule *rules.Rule, obj *object.Object) v1alpha1.Version {
	return versionOfTemplate(rule.PodTemplate(obj), rule.Revisions.Ignore)
}

// noteVersion puts the present spec last among the versions.
func (s step) noteVersion(rule *rules.Rule, obj *object.Object) {
	versions := slices.Clone(s.before.Versions)
	var present v1alpha1.Version
	if at := slices.IndexFunc(versions, func(v v1alpha1.Version) bool { return v.Spec == s.after.Spec }); at >= 0 {
		present = versions[at]
		versions = slices.Delete(versions, at, at+1)
	} else {
		present = VersionOf(rule, obj)
		present.FirstSeen = cmp.Or(s.after.SpecSince, s.now)
		// Versions that came within one second keep their order.
		for _, earlier := range versions {
			present.FirstSeen = max(present.FirstSeen, earlier.FirstSeen+1)
		}
	}
	s.after.Versions = versions
	s.endHealthyVersions()
	switch {
	case s.after.Phase == healthy:
		present.Healthy, present.HealthyUntil = true, 0
	case present.Healthy:
		present.HealthyUntil = cmp.Or(present.HealthyUntil, s.now)
	}
	// Attempts that never worked must not push out the version to go back to.
	versions = slices.DeleteFunc(versions, func(v v1alpha1.Version) bool { return !Returnable(v, s.now.Time()) })
	versions = append(versions, present)
	s.after.Versions = versions[max(0, len(versions)-maxVersions):]
}

func (s step) endHealthyVersions() {
	for i := range s.after.Versions {
		if version := &s.after.Versions[i]; version.Healthy && version.HealthyUntil == 0 {
			version.HealthyUntil = s.now
		}
	}
}

// Returnable says whether going back to a version can be a rollback.
func Returnable(version v1alpha1.Version, now time.Time) bool {
	return version.Healthy && (version.HealthyUntil == 0 || now.Sub(version.HealthyUntil.Time()) <= RollbackWindow)
}

// Direction is where a change leads among an object's versions.
type Direction int

// A change leads to a version that is new, that is older than the running one, or that is known but newer.
const (
	New Direction = iota
	Back
	Forward
)

// DirectionOf compares by the most telling difference: the pod spec, else the pod template, else the
// whole spec. running is the zero version for a create.
func DirectionOf(running, wanted v1alpha1.Version, known []v1alpha1.Version, now time.Time) Direction {
	identity := func(v v1alpha1.Version) v1alpha1.Digest { return v.Spec }
	switch {
	case running.Pods != wanted.Pods:
		identity = func(v v1alpha1.Version) v1alpha1.Digest { return v.Pods }
	case running.Template != wanted.Template:
		identity = func(v v1alpha1.Version) v1alpha1.Digest { return v.Template }
	}
	firstSeen := func(of v1alpha1.Version) (earliest moment, returnable bool) {
		for _, version := range known {
			if identity(of) != "" && identity(version) == identity(of) {
				earliest, returnable = min(cmp.Or(earliest, version.FirstSeen), version.FirstSeen), returnable || Returnable(version, now)
			}
		}
		return earliest, returnable
	}
	runningSince, _ := firstSeen(running)
	switch wantedSince, returnable := firstSeen(wanted); {
	case !returnable || identity(running) == identity(wanted):
		return New
	case runningSince != 0 && wantedSince > runningSince:
		return Forward
	}
	return Back
}
