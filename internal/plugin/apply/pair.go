package apply

import "slices"

// pair returns, for each item, the position of the live item that it corresponds to, or -1. It prefers
// one that has all of the item's fields, then one of the same name, then the one at the same position.
func pair(items, live []any) []int {
	positions, taken := slices.Repeat([]int{-1}, len(items)), make([]bool, len(live))
	for _, matches := range []func(i, at int) bool{
		func(i, at int) bool { return i == at && contains(live[at], items[i]) },
		func(i, at int) bool { return contains(live[at], items[i]) },
		func(i, at int) bool { return nameOf(items[i]) != "" && nameOf(items[i]) == nameOf(live[at]) },
		func(i, at int) bool { return i == at && nameOf(items[i]) == "" },
	} {
		for i := range items {
			for at := 0; at < len(live) && positions[i] < 0; at++ {
				if !taken[at] && matches(i, at) {
					positions[i], taken[at] = at, true
				}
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
