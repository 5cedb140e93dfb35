package exceptions

import (
	"context"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/health"
)

// fixForward covers a change, under a HealthSignal, to an object that is itself Degraded. The
// signal may be about that very failure.
var fixForward = Exception{
	ID: "FixForward", AppliesTo: checks.AnyClass, Reads: true, Scope: PerResult,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		if !d.Result.IsSignal() || d.Before() == nil {
			return Ruling{}, nil
		}
		record, err := d.Readers.Live.Source.Get(ctx, d.Object.Key)
		if err != nil {
			return Ruling{}, err
		}
		return holdsIf(record != nil && record.At(d.Now).Status == health.Degraded, "the object is itself Degraded, and this change may be the fix")
	},
}
