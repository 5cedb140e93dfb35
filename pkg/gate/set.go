package gate

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/healthgate/healthgate/pkg/object"
)

// Set holds gates so that those which cannot match a change cost it nothing. It never changes.
type Set struct {
	all     []*Gate
	shelves map[shelfKey]*shelf
}

// shelfKey has no kind for gates that name none, and no namespace for cluster gates.
type shelfKey struct {
	kind      schema.GroupKind
	namespace string
}

// shelf files each gate under one label that it cannot match without.
type shelf struct {
	unlabelled            []*Gate
	byNamespace, byObject map[label][]*Gate
}

// label has anyValue set where the name alone is demanded.
type label struct {
	name, value string
	anyValue    bool
}

// NewSet files gates.
func NewSet(gates ...*Gate) *Set {
	s := &Set{all: slices.SortedFunc(slices.Values(gates), compareGates), shelves: map[shelfKey]*shelf{}}
	for _, g := range s.all {
		if len(g.Spec.Match.Kinds) == 0 {
			s.file(shelfKey{namespace: g.Namespace}, g)
		}
		for _, kind := range g.Spec.Match.Kinds {
			s.file(shelfKey{kind.Schema(), g.Namespace}, g)
		}
	}
	return s
}

func compareGates(a, b *Gate) int { return a.Compare(b.Key) }

// All returns the gates, cluster gates first. Callers must not change them.
func (s *Set) All() []*Gate { return s.all }

func (s *Set) file(key shelfKey, g *Gate) {
	if s.shelves[key] == nil {
		s.shelves[key] = &shelf{byNamespace: map[label][]*Gate{}, byObject: map[label][]*Gate{}}
	}
	shelf := s.shelves[key]
	demanded, index := demands(g.objects), shelf.byObject
	if len(demanded) == 0 {
		demanded, index = demands(g.namespaces), shelf.byNamespace
	}
	if len(demanded) == 0 {
		shelf.unlabelled = append(shelf.unlabelled, g)
	}
	for _, l := range demanded {
		index[l] = append(index[l], g)
	}
}

// demands returns labels of which whatever the selector selects has at least one.
func demands(selector labels.Selector) (demanded []label) {
	if selector == nil {
		return nil
	}
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		switch requirement.Operator() {
		case selection.Equals, selection.In:
			demanded = nil
			for _, value := range requirement.ValuesUnsorted() {
				demanded = append(demanded, label{name: requirement.Key(), value: value})
			}
			return demanded
		case selection.Exists:
			demanded = []label{{name: requirement.Key(), anyValue: true}}
		default:
		}
	}
	return demanded
}

// subject is what gates match on, short of their conditions.
type subject struct {
	key                          object.Key
	labels, oldLabels, namespace object.StringMap
	isUpdate                     bool
}

// appendMatching adds the gates whose kinds and selectors match, in order.
func (s *Set) appendMatching(gates []*Gate, of subject) []*Gate {
	for _, key := range [...]shelfKey{{}, {kind: of.key.GroupKind()}, {namespace: of.key.Namespace}, {of.key.GroupKind(), of.key.Namespace}} {
		if shelf := s.shelves[key]; shelf != nil {
			gates = append(gates, shelf.unlabelled...)
			gates = appendLabelled(gates, shelf.byNamespace, of.namespace)
			gates = appendLabelled(gates, shelf.byObject, of.labels)
			gates = appendLabelled(gates, shelf.byObject, of.oldLabels)
		}
	}
	slices.SortFunc(gates, compareGates)
	return slices.DeleteFunc(slices.Compact(gates), func(g *Gate) bool { return !g.selects(of) })
}

func appendLabelled(gates []*Gate, index map[label][]*Gate, have object.StringMap) []*Gate {
	if len(index) > 0 {
		for name, value := range have.All {
			gates = append(gates, index[label{name: name, value: value}]...)
			gates = append(gates, index[label{name: name, anyValue: true}]...)
		}
	}
	return gates
}

func (g *Gate) selects(of subject) bool {
	return (g.namespaces == nil || of.key.Namespace != "" && g.namespaces.Matches(of.namespace)) &&
		(g.objects == nil || g.objects.Matches(of.labels) || of.isUpdate && g.objects.Matches(of.oldLabels))
}

// names says whether a cluster gate names a kind. The zero kind asks for one that names none.
func (s *Set) names(kind schema.GroupKind) bool { return s.shelves[shelfKey{kind: kind}] != nil }

// replace returns a set in which the gate with a key is replaced, or left out for nil.
func (s *Set) replace(key object.Key, replacement *Gate) *Set {
	gates := slices.DeleteFunc(slices.Clone(s.all), func(g *Gate) bool { return g.Key == key })
	if replacement != nil {
		gates = append(gates, replacement)
	}
	return NewSet(gates...)
}
