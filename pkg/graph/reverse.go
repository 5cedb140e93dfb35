package graph

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

// parentKind is a kind that records name as a Parent.
type parentKind struct {
	schema.GroupKind
	namespaced bool
}

// reverseIndex holds a store's records under the Parents that they name. It has only the kinds of Parent
// that were asked about, so it costs nothing until one of them is edited or deleted.
type reverseIndex map[parentKind]map[types.NamespacedName][]*Record

// Naming returns the records that may name a target as a Parent, some perhaps twice. The first call for
// a kind of target walks the store, and no later one does.
func (s *Store) Naming(target object.Key) []*Record {
	s.lock.Lock()
	defer s.lock.Unlock()
	kind := parentKind{object.Key{Group: shared(target.Group), Kind: shared(target.Kind)}.GroupKind(), target.Namespace != ""}
	if s.reverse == nil {
		s.reverse = reverseIndex{}
	}
	if s.reverse[kind] == nil {
		s.reverse[kind] = map[types.NamespacedName][]*Record{}
		added := reverseIndex{kind: s.reverse[kind]}
		for _, held := range s.namespaces {
			for _, record := range held.records {
				added.add(record)
			}
		}
	}
	records := slices.Clone(s.reverse[kind][types.NamespacedName{Name: target.Name}])
	if kind.namespaced {
		records = append(records, s.reverse[kind][types.NamespacedName{Namespace: target.Namespace, Name: target.Name}]...)
	}
	return records
}

func (x reverseIndex) add(record *Record) {
	for kind, byParent := range x {
		for _, parent := range kind.namedBy(record) {
			if held := byParent[parent]; len(held) == 0 || held[len(held)-1] != record {
				byParent[parent] = append(held, record)
			}
		}
	}
}

// remove takes nil for no record.
func (x reverseIndex) remove(record *Record) {
	if record == nil {
		return
	}
	for kind, byParent := range x {
		for _, parent := range kind.namedBy(record) {
			held := byParent[parent]
			if i := slices.Index(held, record); i >= 0 {
				byParent[parent] = slices.Delete(held, i, i+1)
			}
			if len(byParent[parent]) == 0 {
				delete(byParent, parent)
			}
		}
	}
}

// namedBy gives what an annotation names by its name alone: a store cannot resolve the kind's spelling.
func (kind parentKind) namedBy(record *Record) (parents []types.NamespacedName) {
	for _, link := range record.Links {
		if !IsParent(link.Via) || link.Target.GroupKind() != kind.GroupKind {
			continue
		}
		parent := types.NamespacedName{Name: link.Target.Name}
		if kind.namespaced {
			parent.Namespace = link.Target.Namespace
		}
		parents = append(parents, parent)
	}
	for _, annotation := range [...]string{v1alpha1.DependsOnAnnotation, kptDependsOn} {
		for entry := range dependsOnEntries(record.Annotations.Get(annotation)) {
			parents = append(parents, types.NamespacedName{Name: strings.TrimSpace(entry[strings.LastIndexByte(entry, '/')+1:])})
		}
	}
	return parents
}
