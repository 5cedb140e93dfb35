package exceptions

import (
	"context"

	"github.com/healthgate/healthgate/pkg/checks"
)

// advisory covers a prerequisite that may become healthy only once the change is admitted.
var advisory = Exception{
	ID: "Advisory", AppliesTo: checks.Advisory,
	Holds: func(context.Context, Denial) (Ruling, error) {
		return holdsIf(true, "it may be waiting for this change")
	},
}
