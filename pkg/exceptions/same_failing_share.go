package exceptions

import (
	"context"
	"fmt"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// sameFailingShare covers traffic that moves from one failing backend to another that was already listed.
var sameFailingShare = Exception{
	ID: "SameFailingShare", AppliesTo: checks.Backend, Reads: true, Scope: PerResult,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		traffic := d.traffic()
		if _, listed := traffic.before.Shares[d.Result.Link.Target]; !listed {
			return Ruling{}, nil
		}
		failing, err := d.failingBackends(ctx)
		was, is := failingShare(traffic.before, failing), failingShare(traffic.after, failing)
		// The sum alone rises when a list is split in two, and the mean alone when a healthy one is removed.
		rises := is > was+roundingSlack && is/float64(traffic.after.Lists) > was/float64(traffic.before.Lists)+roundingSlack
		if rises && err != nil {
			return Ruling{}, fmt.Errorf("it could not be checked whether the traffic leaves a failing backend: %w", err)
		}
		return holdsIf(!rises, "the share of traffic to failing backends does not rise")
	},
}

// failingBackends returns which backends are Degraded, or as bad as the denied one. The error is why
// that is not known of one that loses traffic.
func (d Denial) failingBackends(ctx context.Context) (failing map[object.Key]bool, unread error) {
	before, after := d.traffic().before.Shares, d.traffic().after.Shares
	failing = map[object.Key]bool{d.Result.Link.Target: true}
	for _, obj := range []*object.Object{d.Before(), d.Object} {
		for link := range d.Rule.Links(obj) {
			_, known := failing[link.Target]
			if _, isBackend := before[link.Target]; known || !isBackend && after[link.Target] == 0 {
				continue
			}
			// Only a backend that loses traffic can offset the rise, so it must not rest on the cache.
			reader, loses := d.Readers.Layered, after[link.Target] < before[link.Target]
			if loses {
				reader = d.Readers.Live
			}
			other, err := reader.AssessHealth(ctx, d.Object.Key, link)
			if err != nil && loses {
				unread = err
			}
			failing[link.Target] = err == nil && (other.Status == health.Degraded && !other.Serving || other.Severity() == d.Result.Severity())
		}
	}
	return failing, unread
}

func failingShare(traffic rules.Traffic, failing map[object.Key]bool) (sum float64) {
	for backend, share := range traffic.Shares {
		if failing[backend] {
			sum += share
		}
	}
	return sum
}
