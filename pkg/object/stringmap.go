package object

import "github.com/tidwall/gjson"

// StringMap is labels or annotations, kept as their JSON: a few are found faster there than a map
// is built, and the garbage collector has nothing to follow. It implements labels.Labels.
type StringMap string

// All yields each name and value.
func (m StringMap) All(yield func(name, value string) bool) {
	if object := gjson.Parse(string(m)); object.IsObject() {
		object.ForEach(func(name, value gjson.Result) bool { return yield(name.Str, value.Str) })
	}
}

// Lookup returns the value of a name, and whether it is there.
func (m StringMap) Lookup(name string) (string, bool) {
	for candidate, value := range m.All {
		if candidate == name {
			return value, true
		}
	}
	return "", false
}

// Get returns the value of a name, or "".
func (m StringMap) Get(name string) string {
	value, _ := m.Lookup(name)
	return value
}

// Has says whether a name is there.
func (m StringMap) Has(name string) bool {
	_, found := m.Lookup(name)
	return found
}
