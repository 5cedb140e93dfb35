package exceptions

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/health"
)

// saferTraffic lets a canary be aborted in a freeze, but not advanced.
var saferTraffic = Exception{
	ID: "SaferTraffic", AppliesTo: checks.Frozen, Reads: true, Scope: PerChange,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		if d.Old == nil || !d.Rule.OnlyShiftsTraffic(d.Old, d.Object) {
			return Ruling{}, nil
		}
		before, after := d.traffic().before.Shares, d.traffic().after.Shares
		largest, towardLargest := slices.Max(append(slices.Collect(maps.Values(before)), 0)), true
		for backend, share := range after {
			if share > before[backend]+roundingSlack && before[backend] < largest-roundingSlack {
				towardLargest = false
			}
		}
		if towardLargest {
			return holdsIf(true, "the change moves traffic only to the backend that has the most")
		}
		awayFromFailure := false
		for link := range d.Rule.Links(d.Old) {
			if after[link.Target] >= before[link.Target]-roundingSlack {
				continue
			}
			backend, err := d.Readers.Live.Assess(ctx, d.Object.Key, link)
			if err != nil {
				return Ruling{}, fmt.Errorf("it could not be checked whether a backend is failing: %w", err)
			}
			// A backend that has lost its pods is worth leaving before its grace has run out.
			awayFromFailure = backend.Status == health.Degraded || backend.Status == health.Missing || backend.Status == health.Progressing
			if !awayFromFailure {
				break
			}
		}
		return holdsIf(awayFromFailure, "the change moves traffic away from a failing backend")
	},
}
