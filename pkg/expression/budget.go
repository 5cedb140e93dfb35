package expression

import (
	"errors"
	"time"
)

const (
	// maxWork is what a Budget holds. A unit is about a byte that a function reads or writes.
	maxWork = 10_000_000
	// itemWork is the work of one of CEL's cost units, or of one item of a list or map.
	itemWork = 16

	// Some steps cannot be priced, such as the lookup of a huge key, so a shared budget has a time
	// too. It spares light work, which must not fail because the machine is busy.
	maxSharedTime, lightWork = 250 * time.Millisecond, maxWork / 100
	// chargesPerClock spaces out the looks at the clock.
	chargesPerClock = 16
)

// ErrTooCostly is in the error of every evaluation that was stopped for its cost or its time.
var ErrTooCostly = errors.New("CEL was stopped")

// Budget bounds the evaluations that are given it. It is not safe for concurrent use.
type Budget struct {
	// Deadline stops an evaluation, unless it is zero.
	Deadline time.Time
	// Shared says that the budget is that of all the expressions of a namespace.
	Shared bool

	work, charges int
	elapsed       time.Duration
	started       time.Time
	// stopped is why no more may be evaluated.
	stopped string
}

func (b *Budget) left() int { return maxWork - b.work }

// spend says whether the budget covers some work.
func (b *Budget) spend(work int) bool {
	b.work += min(work, maxWork+1)
	b.charges++
	switch {
	case b.work > maxWork:
		b.exhaust()
	case b.charges%chargesPerClock == 0:
		b.checkClock(time.Now())
	}
	return b.stopped == ""
}

func (b *Budget) checkClock(now time.Time) {
	switch {
	case !b.Deadline.IsZero() && now.After(b.Deadline):
		b.stopped = "the request's time is up"
	case b.Shared && b.work > lightWork && b.elapsed+now.Sub(b.started) > maxSharedTime:
		b.exhaust()
	}
}

func (b *Budget) exhaust() {
	b.stopped = "it handles too much data"
	if b.Shared {
		b.stopped = "the namespace's HealthGates have used up their budget for one request"
	}
}
