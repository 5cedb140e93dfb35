package exceptions

import (
	"context"

	"github.com/healthgate/healthgate/pkg/checks"
)

// ownQuorum covers a change to one of the objects that keep a selection from being met: it may be the repair.
var ownQuorum = Exception{
	ID: "OwnQuorum", AppliesTo: checks.Required,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		return holdsIf(d.Result.IncludesSelf, "this object is one of those that fall short")
	},
}
