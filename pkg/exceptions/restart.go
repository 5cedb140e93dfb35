package exceptions

import (
	"context"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/workload"
)

// restart covers "kubectl rollout restart", and nothing else.
var restart = Exception{
	ID: "Restart", AppliesTo: checks.AnyClass, Scope: PerChange,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		return holdsIf(d.Old != nil && workload.KeepsPods(d.Rule, d.Old, d.Object) && d.Rule.OnlyTemplateChanged(d.Old, d.Object), "the change is a restart")
	},
}
