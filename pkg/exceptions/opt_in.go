package exceptions

import (
	"context"
	"slices"
	"strconv"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
)

// optIn covers what a gate must ask for by name before it denies on it.
var optIn = Exception{
	ID: "OptIn", AppliesTo: checks.AnyClass,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		name, via := d.Result.OptIn, d.Result.Link.Via
		// The annotations of a kind that is sent only for its opt-in references count as such too.
		onlyByDefault := via == graph.ViaDependsOn && len(d.Gate.Spec.Match.Kinds) == 0 && !d.Rule.GatedByDefault()
		if name == "" && via != nil && (via.OptIn || onlyByDefault) {
			name = via.Name
		}
		if name == "" || slices.Contains(d.Gate.Spec.References, name) && !onlyByDefault {
			return Ruling{}, nil
		}
		return holdsIf(true, "the gate's references do not name "+strconv.Quote(name))
	},
}
