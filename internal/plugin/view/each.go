package view

import (
	"sync"
	"sync/atomic"

	"github.com/healthgate/healthgate/internal/cluster"
)

// Each calls do with every position below count, many at a time, so that reads overlap.
func Each(count int, do func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, cluster.MaxConcurrentReads/2) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}
