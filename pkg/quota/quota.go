// Package quota keeps one namespace from using up what all share.
package quota

import (
	"maps"
	"strings"
	"sync"
	"time"
)

// minPruneAt is the least number of buckets at which the full ones are forgotten.
const minPruneAt = 256

// Buckets is a token bucket for each namespace. Unlike a rate.Limiter, a bucket can be charged
// afterwards, and for more than it holds. It is safe for concurrent use.
type Buckets struct {
	burst, perSecond float64

	lock    sync.Mutex
	fullAt  map[string]time.Time
	pruneAt int
}

// New returns buckets that hold burst tokens, and gain perSecond.
func New(burst, perSecond float64) *Buckets {
	return &Buckets{burst: burst, perSecond: perSecond, fullAt: map[string]time.Time{}}
}

// Left returns a namespace's tokens. It is negative while the namespace is in debt.
func (b *Buckets) Left(namespace string) float64 {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.burst - max(time.Until(b.fullAt[namespace]), 0).Seconds()*b.perSecond
}

// Spend takes tokens from a namespace.
func (b *Buckets) Spend(namespace string, tokens float64) {
	b.lock.Lock()
	defer b.lock.Unlock()
	now := time.Now()
	if len(b.fullAt) >= b.pruneAt {
		maps.DeleteFunc(b.fullAt, func(_ string, at time.Time) bool { return at.Before(now) })
		b.pruneAt = max(minPruneAt, 2*len(b.fullAt))
	}
	debt := max(b.fullAt[namespace].Sub(now), 0)
	b.fullAt[strings.Clone(namespace)] = now.Add(debt + time.Duration(tokens/b.perSecond*float64(time.Second)))
}
