package exceptions

import (
	"context"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/history"
)

// replacement covers the second half of "kubectl replace --force" and of Argo CD's Replace. The object
// is already deleted, so a denial would lose it.
var replacement = Exception{
	ID: "Replacement", AppliesTo: checks.AnyClass, Scope: PerChange,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		return holdsIf(d.Old == nil && !d.Survey && history.JustExisted(d.History.Of(d.Object.Key), d.Now), "the change replaces an object that has just been deleted")
	},
}
