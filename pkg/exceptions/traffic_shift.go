package exceptions

import (
	"context"

	"github.com/healthgate/healthgate/pkg/checks"
)

// trafficShift lets a canary be aborted while something other than its backends is failing.
var trafficShift = Exception{
	ID: "TrafficShift", AppliesTo: checks.Parent | checks.Required, Scope: PerChange,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		return holdsIf(d.Old != nil && d.Rule.OnlyShiftsTraffic(d.Old, d.Object), "the change only shifts traffic")
	},
}
