package checks

import (
	"slices"
	"strings"
	"time"

	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
)

// The ways in which a Healthy object falls short of a requirement.
const (
	NotHealthyLongEnough Reason = "NotHealthyLongEnough"
	DifferentImages      Reason = "DifferentImages"
)

// judge says how one object falls short, if it does. It is Unknown where that cannot be told.
func (q *Requirement) judge(subject *Subject, assessment graph.Assessment, err error) Result {
	result := q.about(assessment.Target).With(assessment, err)
	if q.promotesNothing(subject) {
		// A survey still shows the object, although it holds nothing up.
		result.Reason = ""
		return result
	}
	if result.Record == nil {
		return result
	}
	var unsoaked []string
	if q.spec.SameImages {
		unsoaked = slices.DeleteFunc(slices.Clone(subject.NewImages()), func(image string) bool { return q.hasSoaked(result, image, subject.Now) })
		if len(unsoaked) == 0 && len(subject.NewImages()) > 0 {
			result.Reason, result.State = "", health.State{Status: health.Healthy, Since: result.Since}
			return result
		}
	}
	if result.Status != health.Healthy {
		return result
	}
	since := result.Since
	if q.spec.SameImages {
		running := result.Record.Images
		absent := slices.DeleteFunc(slices.Clone(unsoaked), func(image string) bool { return slices.Contains(running, image) })
		switch {
		case len(unsoaked) == 0 || len(running) == 0:
			return result.unknown("sameImages needs a pod template on both sides")
		case len(absent) > 0:
			return result.notRunning(absent, "it runs "+strings.Join(running, ", "))
		case result.Idle:
			return result.notRunning(unsoaked, "it has no ready pod")
		}
		for _, image := range unsoaked {
			if started := history.SoakOf(result.Record.Past, image).Since.Time(); started.After(since) {
				since = started
			}
		}
	}
	switch age := subject.Now.Sub(since); {
	case q.healthyFor() == 0:
	case since.IsZero():
		return result.unknown("it does not say since when it is Healthy")
	case age < q.healthyFor():
		result.Reason, result.Asked, result.Shortfall = NotHealthyLongEnough, q.healthyFor().String(), SoakShortfall(age, q.healthyFor())
	}
	return result
}

// promotesNothing says that the requirement is about images, and that the change brings no new one.
func (q *Requirement) promotesNothing(subject *Subject) bool {
	return q.spec.SameImages && len(subject.Images()) > 0 && len(subject.NewImages()) == 0
}

// hasSoaked says whether an image has run for long enough in the required object, now or earlier.
func (q *Requirement) hasSoaked(result Result, image string, now time.Time) bool {
	soak := history.SoakOf(result.Record.Past, image)
	// A rollout that never came up says nothing against the images that it kept, such as a sidecar's.
	failing := soak.Current && result.Status == health.Degraded && result.Record.Past.WasHealthy
	return q.healthyFor() > 0 && !failing && history.Soaked(soak, now) >= q.healthyFor()
}

func (r Result) unknown(why string) Result {
	r.Reason, r.State = Unhealthy, health.State{Status: health.Unknown, Message: why}
	return r
}

func (r Result) notRunning(images []string, detail string) Result {
	r.Reason, r.Shortfall, r.Detail, r.Asked = DifferentImages, "does not run "+strings.Join(images, ", "), detail, strings.Join(images, ",")
	return r
}

// SoakShortfall ends a sentence about an object that has yet to be Healthy for long enough.
func SoakShortfall(age, required time.Duration) string {
	return "is Healthy for " + display.Age(age) + " of the " + display.Duration(required) + " required"
}
