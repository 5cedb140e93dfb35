package signal

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

const (
	// maxParts is as many as a health script may return.
	maxParts       = 256
	maxNames       = 5
	validIntervals = 3
)

// nextStatus returns the status after a poll. A failed poll leaves the last series, so that
// their age outlasts it.
func nextStatus(signal *v1alpha1.HealthSignal, found []series, err error, now time.Time) v1alpha1.SignalStatus {
	status := *signal.Status.DeepCopy()
	if status.ObservedGeneration != signal.Generation {
		status = v1alpha1.SignalStatus{ObservedGeneration: signal.Generation, Conditions: status.Conditions}
	}
	status.ValidUntil = metav1.NewTime(now.Add(validIntervals * signal.Spec.Interval.Duration))
	byPart := map[string][]series{}
	if signal.Spec.Prometheus.PartLabel != "" {
		for _, one := range found {
			byPart[one.part] = append(byPart[one.part], one)
		}
	}
	if len(byPart) > maxParts {
		err = fmt.Errorf("the query gives %d parts, and the limit is %d", len(byPart), maxParts)
	}
	ready := metav1.Condition{
		Type: v1alpha1.ConditionReady, Status: metav1.ConditionTrue, Reason: v1alpha1.ReasonActive, Message: "polling", ObservedGeneration: signal.Generation,
	}
	if err != nil {
		ready.Status, ready.Reason, ready.Message = metav1.ConditionFalse, v1alpha1.ReasonPollFailed, fmt.Sprintf("%.512s", err)
	}
	meta.SetStatusCondition(&status.Conditions, ready)
	if err != nil {
		return status
	}
	before := map[string]v1alpha1.SeriesSummary{}
	for _, part := range status.Parts {
		before[part.Name] = part.SeriesSummary
	}
	status.SeriesSummary, status.Parts = summarize(found, status.SeriesSummary, now), nil
	for _, name := range slices.Sorted(maps.Keys(byPart)) {
		status.Parts = append(status.Parts, v1alpha1.SignalPart{Name: name, SeriesSummary: summarize(byPart[name], before[name], now)})
	}
	return status
}

func summarize(found []series, before v1alpha1.SeriesSummary, now time.Time) v1alpha1.SeriesSummary {
	var names []string
	for _, one := range found {
		names = append(names, one.name)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	summary := v1alpha1.SeriesSummary{Count: int64(len(found)), Series: names[:min(len(names), maxNames)], Since: before.Since}
	if before.Since.IsZero() || (before.Count == 0) != (summary.Count == 0) {
		summary.Since = metav1.NewTime(now)
	}
	return summary
}
