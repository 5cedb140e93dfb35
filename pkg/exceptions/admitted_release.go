package exceptions

import (
	"context"
	"fmt"

	"github.com/healthgate/healthgate/pkg/checks"
)

// admittedRelease covers the writes of a Helm release that was admitted as a whole, since a denial would
// leave half of it applied. What the release had to create first, such as a migration, is still required.
var admittedRelease = Exception{
	ID: "AdmittedRelease", AppliesTo: checks.AnyClass, Reads: true, Scope: PerResult,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		if d.Admission == nil {
			return Ruling{}, nil
		}
		admission, err := d.Admission(ctx)
		switch {
		case err != nil:
			return Ruling{}, fmt.Errorf("it could not be checked whether its Helm release was admitted: %w", err)
		case admission.Rollback:
			return holdsIf(true, "its Helm release is a rollback")
		}
		awaited := d.Result.Class == checks.Required && admission.Creates(d.Result.Target)
		return holdsIf(admission.Covered && !awaited, "its Helm release was admitted as a whole")
	},
}
