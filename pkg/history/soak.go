package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
)

const (
	// PromotableFor is how long a soak counts after the image last ran.
	PromotableFor = 30 * 24 * time.Hour
	// maxSoaks bounds the images that are remembered, except that the current ones always are.
	maxSoaks = 24
)

// noteSoaks starts and ends the runs of a workload's images.
func (s step) noteSoaks(images []string, state health.State) {
	if len(images)+len(s.before.Soaks) == 0 {
		return
	}
	soaks := slices.Clone(s.before.Soaks)
	for _, image := range images {
		if !slices.ContainsFunc(soaks, func(soak v1alpha1.Soak) bool { return soak.Image == image }) {
			soaks = append(soaks, v1alpha1.Soak{Image: image, FirstSeen: cmp.Or(s.after.SpecSince, s.now)})
		}
	}
	running := s.after.Phase == healthy && !state.Idle
	failed := s.before.WasHealthy && s.degraded(s.before.Clock) || s.after.WasHealthy && s.degraded(s.after.Clock)
	returnedTo := earliestReturning(soaks, images)
	for i := range soaks {
		soak, current := &soaks[i], slices.Contains(images, soaks[i].Image)
		if soak.Since != 0 && (!current || !running || soak.Since < s.after.Since) {
			end := cmp.Or(s.before.Adjusting, s.now)
			soak.Since, soak.Until, soak.Seconds = 0, end, max(soak.Seconds, int64(end-soak.Since))
		}
		// An image that moves on to a new one is not rolled back from, whatever returns beside it.
		succeeded := slices.ContainsFunc(soaks[len(s.before.Soaks):], func(next v1alpha1.Soak) bool { return repository(next.Image) == repository(soak.Image) })
		rolledBack := !current && !succeeded && returnedTo != 0 && returnedTo < soak.FirstSeen
		if soak.Current && (failed || rolledBack) {
			soak.Seconds = 0
		}
		if current && running && soak.Since == 0 {
			soak.Since = s.runStart()
		}
		soak.Current = current
	}
	s.after.Soaks = boundSoaks(soaks, s.now)
}

// repository returns an image's name without its tag and digest.
func repository(image string) string {
	name, _, _ := strings.Cut(image, "@")
	if colon := strings.LastIndex(name, ":"); colon > strings.LastIndex(name, "/") {
		return name[:colon]
	}
	return name
}

func (s step) degraded(clock v1alpha1.Clock) bool {
	return clock.DegradedAt != 0 && clock.DegradedAt <= s.now
}

func (s step) runStart() moment {
	switch {
	case s.first:
		return s.after.Since
	case s.before.Phase == healthy && !s.before.WasHealthy:
		// It was Healthy with no pod.
		return s.now
	case s.after.Since == 0 && !s.specChanged:
		return 0
	}
	return max(s.after.Since, s.after.SpecSince)
}

// earliestReturning returns when the oldest image that comes back into the template was first seen, or zero.
func earliestReturning(soaks []v1alpha1.Soak, images []string) (earliest moment) {
	for _, soak := range soaks {
		if !soak.Current && slices.Contains(images, soak.Image) && (earliest == 0 || soak.FirstSeen < earliest) {
			earliest = soak.FirstSeen
		}
	}
	return earliest
}

// boundSoaks drops what has expired, and then the oldest. Images with no run go first, so that failed
// attempts do not push out one that can be promoted.
func boundSoaks(soaks []v1alpha1.Soak, now moment) []v1alpha1.Soak {
	soaks = slices.DeleteFunc(soaks, func(soak v1alpha1.Soak) bool {
		return !soak.Current && now.Sub(max(soak.Until, soak.FirstSeen)) > PromotableFor
	})
	for len(soaks) > maxSoaks {
		at := slices.IndexFunc(soaks, func(soak v1alpha1.Soak) bool { return !soak.Current && soak.Seconds == 0 })
		if at < 0 {
			at = slices.IndexFunc(soaks, func(soak v1alpha1.Soak) bool { return !soak.Current })
		}
		if at < 0 {
			break
		}
		soaks = slices.Delete(soaks, at, at+1)
	}
	return soaks
}

// Soaked returns the longest time for which an image has run Healthy without a break. Once it has
// failed or was rolled back from, only later runs count.
func Soaked(soak v1alpha1.Soak, now time.Time) (longest time.Duration) {
	if now.Sub(soak.Until.Time()) <= PromotableFor {
		longest = time.Duration(soak.Seconds) * time.Second
	}
	if soak.Since != 0 {
		longest = max(longest, now.Sub(soak.Since.Time()))
	}
	return longest
}

// SoakOf returns the soak of an image, which is empty if the workload never had it.
func SoakOf(past *Past, image string) v1alpha1.Soak {
	if past != nil {
		for _, soak := range past.Soaks {
			if soak.Image == image {
				return soak
			}
		}
	}
	return v1alpha1.Soak{}
}
