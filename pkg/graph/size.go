package graph

import (
	"unsafe"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// MaxNamespaceBytes bounds the Size of one namespace's records: in the index, and in one live list.
const MaxNamespaceBytes = 12 << 20

// Size estimates the bytes that a record keeps in memory, with its Object. Text that records have in
// common counts for each.
func (r *Record) Size() int {
	size := int(unsafe.Sizeof(*r)) + keySize(r.Key) + stateSize(r.State) + textsSize(r.Images) + len(r.ResourceVersion) +
		len(r.Labels) + len(r.Annotations) + len(r.Ports) + len(r.Provides) + len(r.PodSelector) + len(r.PodLabels)
	for _, link := range r.Links {
		size += int(unsafe.Sizeof(rules.Link{})) + keySize(link.Target) + len(link.Part) + len(link.OwnPart) + len(link.NamedPort) + textsSize(link.Hostnames)
	}
	for _, part := range r.Parts {
		size += int(unsafe.Sizeof(part)) + stateSize(part.State) + len(part.Type) + len(part.Name) + len(part.Hostname) + part.Admits.Size()
	}
	for _, later := range r.Later {
		size += int(unsafe.Sizeof(later)) + stateSize(later)
	}
	if r.Past != nil {
		size += int(unsafe.Sizeof(*r.Past)) + len(r.Past.Parts)*int(unsafe.Sizeof(v1alpha1.PartClock{})) + len(r.Past.Versions)*int(unsafe.Sizeof(v1alpha1.Version{}))
		for _, soak := range r.Past.Soaks {
			size += int(unsafe.Sizeof(soak)) + len(soak.Image)
		}
	}
	if r.Grant != nil {
		size += keysSize(r.Grant.From) + keysSize(r.Grant.To)
	}
	if r.Object != nil {
		size += len(r.Object.JSON)
	}
	return size
}

func stateSize(state health.State) int { return len(state.Message) + state.ExplainedBy.Size() }

func keySize(key object.Key) int {
	return len(key.Group) + len(key.Kind) + len(key.Namespace) + len(key.Name)
}

func keysSize(keys []object.Key) (size int) {
	for _, key := range keys {
		size += int(unsafe.Sizeof(key)) + keySize(key)
	}
	return size
}

func textsSize(texts []string) (size int) {
	for _, text := range texts {
		size += int(unsafe.Sizeof(text)) + len(text)
	}
	return size
}
