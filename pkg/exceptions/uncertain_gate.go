package exceptions

import (
	"context"
	"errors"

	"github.com/healthgate/healthgate/pkg/checks"
)

var errInvalidGate = errors.New("the gate does not compile")

// uncertainGate covers a gate that may not apply: it does not compile, a condition of it failed, or it
// could not be read again.
var uncertainGate = Exception{
	ID: "UncertainGate", AppliesTo: checks.AnyClass,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		if d.Gate.Err != nil {
			return Ruling{}, errInvalidGate
		}
		return Ruling{}, d.GateErr
	},
}
