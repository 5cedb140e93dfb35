package object

import (
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"
)

// NamespaceNameLabel is the label in which the API server repeats a namespace's name.
const NamespaceNameLabel = "kubernetes.io/metadata.name"

// StringMap is labels or annotations, kept as their JSON: searching it for a few names is faster than
// building a map, and it has no pointers to collect. It implements labels.Labels.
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

// NewStringMap returns the JSON of a map, or "" for an empty one.
func NewStringMap(values map[string]string) StringMap {
	if len(values) == 0 {
		return ""
	}
	text, _ := json.Marshal(values, json.Deterministic(true))
	return StringMap(text)
}

// With returns a copy in which a name has a value.
func (m StringMap) With(name, value string) StringMap {
	values := maps.Collect(m.All)
	values[name] = value
	return NewStringMap(values)
}
