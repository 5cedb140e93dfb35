package exceptions

import (
	"context"

	"github.com/healthgate/healthgate/pkg/checks"
)

// warnOnly is the installation's switch that turns every denial into a warning.
var warnOnly = Exception{
	ID: "WarnOnly", AppliesTo: checks.AnyClass,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		return holdsIf(d.Engine.Installation.WarnOnly, "healthgate is set to warn only")
	},
}
