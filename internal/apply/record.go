package apply

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/healthgate/healthgate/pkg/object"
)

// record is what the last apply wrote at one place in an object.
type record struct {
	// value has the shape of the manifest or, if keyed, of managedFields. It is nil where nothing
	// was written.
	value any
	keyed bool
	// exact says that the record holds no defaults.
	exact bool
}

// unknownRecord is the record of an object whose writer is not known. Any field may have been applied.
var unknownRecord = record{value: unknown{}}

type unknown struct{}

// lastApply reads the record from kubectl's annotation, or else from the field manager that has
// the most in common with the manifest.
func lastApply(live *object.Object, wanted fields) record {
	best, bestScore := unknownRecord, 0
	for _, entry := range live.Member("metadata").Get("managedFields").Array() {
		var owned fields
		if entry.Get("subresource").Str != "" || json.Unmarshal([]byte(entry.Get("fieldsV1").Raw), &owned) != nil {
			continue
		}
		candidate := record{value: owned, keyed: true, exact: entry.Get("operation").Str == string(metav1.ManagedFieldsOperationApply)}
		if score := candidate.overlap(wanted); score > bestScore {
			best, bestScore = candidate, score
		}
	}
	var applied fields
	if !best.exact && json.Unmarshal([]byte(live.Annotations.Get(corev1.LastAppliedConfigAnnotation)), &applied) == nil {
		return record{value: applied, exact: true}
	}
	return best
}

// overlap counts the fields of a value that the record names.
func (r record) overlap(value any) (count int) {
	if !r.written() {
		return 0
	}
	switch value := value.(type) {
	case fields:
		for name, member := range value {
			count += r.child(name).overlap(member)
		}
	case []any:
		for i, item := range r.items(value) {
			count += item.overlap(value[i])
		}
	default:
		count = 1
	}
	return count
}

func (r record) written() bool { return r.value != nil }

// opaque says whether the record covers a value only as a whole, as managedFields does for most
// lists of custom resources.
func (r record) opaque() bool {
	members, isObject := r.value.(fields)
	return r.value == (unknown{}) || r.keyed && isObject && len(members) == 0
}

func (r record) child(name string) record {
	if r.opaque() {
		return unknownRecord
	}
	if r.keyed {
		name = "f:" + name
	}
	members, _ := r.value.(fields)
	r.value = members[name]
	return r
}

// items returns the record of each item of a live list.
func (r record) items(live []any) []record {
	records := make([]record, len(live))
	if r.opaque() {
		for at := range records {
			records[at] = unknownRecord
		}
		return records
	}
	written, _ := r.value.([]any)
	for i, at := range pair(written, live) {
		if at >= 0 {
			records[at] = record{value: written[i], exact: r.exact}
		}
	}
	// managedFields names an item by its key fields, as k:{"name":"app"}.
	members, _ := r.value.(fields)
	if len(members) == 0 {
		return records
	}
	f := newFinder(live)
	for key, member := range members {
		var identity any
		if _, text, _ := strings.Cut(key, ":"); json.Unmarshal([]byte(text), &identity) != nil {
			continue
		}
		if at := f.first(identity); at >= 0 {
			records[at] = record{value: member, keyed: true, exact: r.exact}
		}
	}
	return records
}
