package gate

import (
	"context"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// roundingSlack keeps sums of shares that are equal on paper from comparing as a rise.
const roundingSlack = 1e-9

// sendsMore says whether a change adds a backend or raises its share.
func (r *review) sendsMore(backend object.Key) bool {
	before, after := r.memo.traffic(r)
	share, listed := before.Shares[backend]
	return !listed || after.Shares[backend] > share+roundingSlack
}

// harmsTraffic says whether a change adds a failing backend, or raises the total share of those that
// fail. Moving traffic from one failing backend to another does neither.
func (r *review) harmsTraffic(ctx context.Context, backend object.Key, o outcome) bool {
	before, after := r.memo.traffic(r)
	if _, listed := before.Shares[backend]; !listed {
		return true
	}
	failing := map[object.Key]bool{backend: true}
	for _, obj := range []*object.Object{r.Old, r.Object} {
		for link := range r.rule.Links(obj) {
			_, known := failing[link.Target]
			if _, isBackend := before.Shares[link.Target]; known || !isBackend && after.Shares[link.Target] == 0 {
				continue
			}
			// Only a backend that loses traffic can offset the rise, so it must not rest on the cache.
			source, loses := r.layered, after.Shares[link.Target] < before.Shares[link.Target]
			if loses {
				source = r.live
			}
			other, err := source.Assess(ctx, r.Object.Key, link)
			failing[link.Target] = err != nil && loses || err == nil && (other.Status == health.Degraded && !other.Serving || other.Severity() == o.Severity())
		}
	}
	was, is := failingShare(before, failing), failingShare(after, failing)
	// The sum alone rises when a list is split in two, and the mean alone when a healthy one is removed.
	return is > was+roundingSlack && is/float64(after.Lists) > was/float64(before.Lists)+roundingSlack
}

func failingShare(traffic rules.Traffic, failing map[object.Key]bool) (sum float64) {
	for backend, share := range traffic.Shares {
		if failing[backend] {
			sum += share
		}
	}
	return sum
}
