package graph

import (
	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
)

// judgeSignal judges a HealthSignal, or one part of it. A signal lists only the parts that have
// series, so any other is Healthy. The state of a part says nothing of other parts.
func (g Graph) judgeSignal(a *Assessment, partName string) {
	whole := a.Record.At(g.Now)
	a.State, a.Changed = whole, a.Record.Changed
	switch {
	case partName == "" || whole.Status == health.Healthy:
	case whole.Status != health.Degraded:
		// Prometheus's errors may quote the series of any part.
		a.Message = "its query has no recent answer"
	case len(a.Record.Parts) > 0:
		a.State = health.State{Status: health.Healthy}
		for i := range a.Record.Parts {
			if part := &a.Record.Parts[i]; part.Name == partName {
				a.State, a.Parts = part.At(g.Now), []*health.Part{part}
			}
		}
	}
}

// IsSignal says whether the target is a HealthSignal.
func (a Assessment) IsSignal() bool { return a.Target.GroupKind() == v1alpha1.HealthSignalKind }

// IsSignalPart says whether the state is that of the named part of a HealthSignal, and of no other.
func (a Assessment) IsSignalPart(name string) bool {
	return a.IsSignal() && len(a.Parts) == 1 && a.Parts[0].Name == name
}
