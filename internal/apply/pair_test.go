package apply

import (
	"fmt"
	"slices"
	"testing"
)

func BenchmarkPairReversedList(b *testing.B) {
	for _, count := range []int{3_000, 30_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var items, live []any
			for i := range count {
				items = append(items, fields{"name": fmt.Sprint(i), "value": "new"})
				live = append(live, fields{"name": fmt.Sprint(i), "value": "old"})
			}
			slices.Reverse(live)
			for b.Loop() {
				if got := pair(items, live)[0]; got != count-1 {
					b.Fatalf("the first item is paired with %d", got)
				}
			}
		})
	}
}
