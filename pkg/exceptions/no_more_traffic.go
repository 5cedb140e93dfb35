package exceptions

import (
	"context"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/rules"
)

// roundingSlack keeps sums of shares that are equal on paper from comparing as a rise.
const roundingSlack = 1e-9

// noMoreTraffic covers a backend that the change neither adds nor gives a larger share.
var noMoreTraffic = Exception{
	ID: "NoMoreTraffic", AppliesTo: checks.Backend,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		backend, traffic := d.Result.Link.Target, d.traffic()
		share, listed := traffic.before.Shares[backend]
		return holdsIf(listed && traffic.after.Shares[backend] <= share+roundingSlack, "the change sends it no more traffic")
	},
}

// shares is how the object splits its traffic before and after the change.
type shares struct{ before, after rules.Traffic }

func (c *Case) traffic() *shares {
	if c.shares == nil {
		c.shares = &shares{c.Rule.Traffic(c.Before()), c.Rule.Traffic(c.Object)}
	}
	return c.shares
}
