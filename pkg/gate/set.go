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
	buckets map[bucketKey]*bucket
	// judgesCRDs says that a cluster gate without kinds judges the reference to a CRD.
	judgesCRDs bool
	// requiring holds the namespaces, and "", in which a gate that can deny has requirements.
	requiring map[string]bool
	// checking holds those in which any gate asks more than the references.
	checking map[string]bool
}

// bucketKey has no kind for gates that name none, and no namespace for cluster gates.
type bucketKey struct {
	kind      schema.GroupKind
	namespace string
}

// bucket indexes each gate by one label that it cannot match without.
type bucket struct {
	unlabelled            []*Gate
	byNamespace, byObject map[label][]*Gate
}

// label has anyValue set where the name alone is demanded.
type label struct {
	name, value string
	anyValue    bool
}

// NewSet indexes gates.
func NewSet(gates ...*Gate) *Set {
	s := &Set{all: slices.SortedFunc(slices.Values(gates), Compare), buckets: map[bucketKey]*bucket{}, requiring: map[string]bool{}, checking: map[string]bool{}}
	for _, g := range s.all {
		if g.IsOverBudget() {
			continue
		}
		if g.CanDeny() && len(g.Spec.Requires) > 0 {
			s.requiring[g.Namespace] = true
		}
		if len(g.Checks) > len(g.references) {
			s.checking[g.Namespace] = true
		}
		if len(g.Spec.Match.Kinds) == 0 {
			s.add(bucketKey{namespace: g.Namespace}, g)
			s.judgesCRDs = s.judgesCRDs || g.Namespace == "" && g.judgesCRDs
		}
		for _, kind := range g.Spec.Match.Kinds {
			s.add(bucketKey{kind.Schema(), g.Namespace}, g)
		}
	}
	return s
}

// All returns the gates, cluster gates first. Callers must not change them.
func (s *Set) All() []*Gate { return s.all }

func (s *Set) add(key bucketKey, g *Gate) {
	if s.buckets[key] == nil {
		s.buckets[key] = &bucket{byNamespace: map[label][]*Gate{}, byObject: map[label][]*Gate{}}
	}
	bucket := s.buckets[key]
	demanded, index := demands(g.objects), bucket.byObject
	if len(demanded) == 0 {
		demanded, index = demands(g.namespaces), bucket.byNamespace
	}
	if len(demanded) == 0 {
		bucket.unlabelled = append(bucket.unlabelled, g)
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

// Candidate is what gates match on, short of their conditions.
type Candidate struct {
	Key                     object.Key
	Labels, NamespaceLabels object.StringMap
	// OldLabels is nil for a create.
	OldLabels *object.StringMap
}

// AppendMatching adds the gates whose kinds and selectors match, in order.
func (s *Set) AppendMatching(gates []*Gate, of Candidate) []*Gate {
	kind, namespace := of.Key.GroupKind(), of.Key.Namespace
	for _, key := range [...]bucketKey{{}, {kind: kind}, {namespace: namespace}, {kind, namespace}} {
		if bucket := s.buckets[key]; bucket != nil {
			gates = append(gates, bucket.unlabelled...)
			gates = appendLabelled(gates, bucket.byNamespace, of.NamespaceLabels)
			gates = appendLabelled(gates, bucket.byObject, of.Labels)
			if of.OldLabels != nil {
				gates = appendLabelled(gates, bucket.byObject, *of.OldLabels)
			}
		}
	}
	slices.SortFunc(gates, Compare)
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

// SelectsNamespace says whether the gate's namespaceSelector, if it has one, selects a namespace.
func (g *Gate) SelectsNamespace(name string, labels object.StringMap) bool {
	return g.namespaces == nil || name != "" && g.namespaces.Matches(labels)
}

func (g *Gate) selects(of Candidate) bool {
	return g.SelectsNamespace(of.Key.Namespace, of.NamespaceLabels) &&
		(g.objects == nil || g.objects.Matches(of.Labels) || of.OldLabels != nil && g.objects.Matches(*of.OldLabels))
}

// names says whether a cluster gate names a kind. The zero kind asks for one that names none.
func (s *Set) names(kind schema.GroupKind) bool { return s.buckets[bucketKey{kind: kind}] != nil }

// HasRequirements says whether a gate that can deny may require anything of the objects in a namespace.
func (s *Set) HasRequirements(namespace string) bool {
	return s.requiring[""] || s.requiring[namespace]
}

// HasOwnChecks says whether a gate may ask more of the objects in a namespace than their references.
func (s *Set) HasOwnChecks(namespace string) bool { return s.checking[""] || s.checking[namespace] }

func (s *Set) hasClusterGates() bool { return len(s.all) > 0 && s.all[0].Namespace == "" }

// find returns the gate with a key, or nil.
func (s *Set) find(key object.Key) *Gate {
	if i, found := slices.BinarySearchFunc(s.all, key, func(g *Gate, key object.Key) int { return g.Compare(key) }); found {
		return s.all[i]
	}
	return nil
}
