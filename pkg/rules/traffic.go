package rules

import (
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

// Traffic is how an object splits its traffic. Each list of backends splits a whole of its own.
type Traffic struct {
	// Shares holds every backend that is listed, with the sum of its shares of the lists.
	Shares map[object.Key]float64
	// Lists counts the lists.
	Lists int
}

func (r *Rule) backends(obj *object.Object) (backends []value) {
	r.values(obj, func(v value) bool {
		if v.Via.Role == v1alpha1.Backend && v.Err == nil {
			backends = append(backends, v)
		}
		return true
	})
	return backends
}

// Traffic returns how obj splits its traffic. A nil object has none.
func (r *Rule) Traffic(obj *object.Object) Traffic {
	if obj == nil {
		return Traffic{}
	}
	backends := r.backends(obj)
	// Several entries may read one item, whose weight counts once.
	type item struct{ list, number int }
	counted, totals := map[item]bool{}, map[int]float64{}
	for _, v := range backends {
		if at := (item{v.list, v.number}); !counted[at] {
			counted[at] = true
			totals[v.list] += max(v.weight, 0)
		}
	}
	traffic := Traffic{Shares: map[object.Key]float64{}, Lists: len(totals)}
	for _, v := range backends {
		if v.skipped {
			continue
		}
		share := 0.0
		if v.weight > 0 {
			share = v.weight / totals[v.list]
		}
		traffic.Shares[v.Target] += share
	}
	return traffic
}

// OnlyShiftsTraffic says whether an update moves traffic between backends and does nothing else.
func (r *Rule) OnlyShiftsTraffic(old, changed *object.Object) bool {
	same := func(a, b value) bool { return a.Target == b.Target && a.weight == b.weight }
	return !slices.EqualFunc(r.backends(old), r.backends(changed), same) &&
		object.Comparison{Ignore: r.routing}.Equal(old.JSON, changed.JSON)
}
