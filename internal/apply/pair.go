package apply

import "slices"

// pair returns, for each item, the position of the live item that it corresponds to, or -1. It prefers
// one that has all of the item's fields, then one of the same name, then the one at the same position.
func pair(items, live []any) []int {
	if len(items) == 0 {
		return nil
	}
	positions, f := slices.Repeat([]int{-1}, len(items)), newFinder(live)
	samePosition := func(i int, fits func() bool) int {
		if i < len(live) && !f.taken[i] && fits() {
			return i
		}
		return -1
	}
	for _, find := range []func(i int) int{
		func(i int) int { return samePosition(i, func() bool { return contains(live[i], items[i]) }) },
		func(i int) int { return f.first(items[i]) },
		func(i int) int {
			if name := nameOf(items[i]); name != "" {
				return f.first(fields{"name": name})
			}
			return -1
		},
		func(i int) int { return samePosition(i, func() bool { return nameOf(items[i]) == "" }) },
	} {
		for i := range items {
			if positions[i] >= 0 {
				continue
			}
			positions[i] = find(i)
			if positions[i] >= 0 {
				f.taken[positions[i]] = true
			}
		}
	}
	return positions
}

// contains says whether a value has all that part has.
func contains(value, part any) bool {
	switch part := part.(type) {
	case fields:
		whole, isObject := value.(fields)
		for name, member := range part {
			if !contains(whole[name], member) {
				return false
			}
		}
		return isObject
	case []any:
		whole, _ := value.([]any)
		return slices.EqualFunc(whole, part, contains)
	}
	return part == nil || part == value
}

func nameOf(item any) string {
	members, _ := item.(fields)
	name, _ := members["name"].(string)
	return name
}
