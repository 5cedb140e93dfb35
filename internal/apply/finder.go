package apply

import "slices"

// finder finds the items of a live list by their content, without a walk over the list for each.
type finder struct {
	live  []any
	taken []bool
	// positions holds, for each leaf, the items that have it, in order.
	positions map[leaf][]int
}

// leaf is a string, number or bool at a path. Every item has the zero leaf.
type leaf struct {
	path  string
	value any
}

func newFinder(live []any) *finder {
	f := &finder{live: live, taken: make([]bool, len(live)), positions: map[leaf][]int{}}
	for at, item := range live {
		add := func(l leaf) { f.positions[l] = append(f.positions[l], at) }
		add(leaf{})
		visitLeaves("", item, add)
	}
	return f
}

func visitLeaves(path string, value any, visit func(leaf)) {
	switch value := value.(type) {
	case nil:
	case fields:
		for name, member := range value {
			visitLeaves(path+"."+name, member, visit)
		}
	case []any:
		for _, item := range value {
			visitLeaves(path, item, visit)
		}
	default:
		visit(leaf{path, value})
	}
}

// first returns the position of the first item that is not taken and has all that part has, or -1.
func (f *finder) first(part any) int {
	var rarest leaf
	visitLeaves("", part, func(l leaf) {
		if len(f.positions[l]) < len(f.positions[rarest]) {
			rarest = l
		}
	})
	candidates := f.positions[rarest]
	for len(candidates) > 0 && f.taken[candidates[0]] {
		candidates = candidates[1:]
		f.positions[rarest] = candidates
	}
	if i := slices.IndexFunc(candidates, func(at int) bool { return !f.taken[at] && contains(f.live[at], part) }); i >= 0 {
		return candidates[i]
	}
	return -1
}
