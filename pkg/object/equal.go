package object

import (
	"slices"

	"github.com/tidwall/gjson"
)

// Comparison says which differences between two JSON values do not count. The order of fields
// never does, and null is the same as absent.
type Comparison struct {
	Ignore *Paths
}

// Equal compares two JSON values.
func (c Comparison) Equal(a, b string) bool {
	return c.equal(gjson.Parse(a), gjson.Parse(b), c.Ignore, 0)
}

func (c Comparison) equal(a, b gjson.Result, ignore *Paths, depth int) bool {
	if a.Type == gjson.Null {
		a, b = b, a
	}
	// Above an ignored path, an absent value stands for an empty one.
	absentAsEmpty := b.Type == gjson.Null && ignore != nil
	switch {
	case a.Raw == b.Raw, ignore != nil && len(ignore.ends) > 0 && depth > 0:
		return true
	case depth > maxDepth:
		return false
	case a.IsObject() && (b.IsObject() || absentAsEmpty):
		return c.equalFields(a.Map(), b.Map(), ignore, depth+1)
	case a.IsArray() && (b.IsArray() || absentAsEmpty):
		items := ignore.child("")
		return items != nil && len(items.ends) > 0 ||
			slices.EqualFunc(a.Array(), b.Array(), func(a, b gjson.Result) bool { return c.equal(a, b, items, depth+1) })
	}
	return a.Type == b.Type && a.Type != gjson.JSON && a.Str == b.Str && a.String() == b.String()
}

func (c Comparison) equalFields(a, b map[string]gjson.Result, ignore *Paths, depth int) bool {
	for name, value := range a {
		if !c.equal(value, b[name], ignore.child(name), depth) {
			return false
		}
	}
	for name, value := range b {
		if _, both := a[name]; !both && !c.equal(value, gjson.Result{}, ignore.child(name), depth) {
			return false
		}
	}
	return true
}
