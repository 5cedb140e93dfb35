package rules

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

// Set is the rules in effect. It never changes, and is safe for concurrent use.
type Set struct {
	// layers holds users' rules, lowest precedence first.
	layers    []*layer
	problems  map[string]Problem
	providers map[schema.GroupKind][]schema.GroupKind
	workloads []schema.GroupKind

	merging sync.Mutex
	merged  atomic.Pointer[map[schema.GroupKind]*Rule]
}

// Problem is why a user's rule is not in effect.
type Problem struct{ Reason, Message string }

// NewSet lays users' rules over the built-in ones. What has not changed since previous, which may
// be nil, is not compiled again.
func NewSet(documents []v1alpha1.HealthRule, previous *Set) *Set {
	s := &Set{problems: map[string]Problem{}, providers: map[schema.GroupKind][]schema.GroupKind{}}
	s.merged.Store(&map[schema.GroupKind]*Rule{})
	oldestFirst := slices.SortedFunc(slices.Values(documents), func(a, b v1alpha1.HealthRule) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	winners := map[v1alpha1.GroupKind]string{}
	for _, document := range oldestFirst {
		if winner, taken := winners[document.Spec.Target]; taken {
			s.problems[document.Name] = Problem{v1alpha1.ReasonSuperseded, fmt.Sprintf("the older HealthRule %q has the same target", winner)}
			continue
		}
		winners[document.Spec.Target] = document.Name
		l := previous.compile(document)
		if l.err != nil {
			s.problems[document.Name] = Problem{v1alpha1.ReasonInvalid, l.err.Error()}
		}
		s.layers = append(s.layers, l)
	}
	slices.Reverse(s.layers)
	slices.SortStableFunc(s.layers, func(a, b *layer) int { return cmp.Compare(specificity(a.target), specificity(b.target)) })

	for _, l := range slices.Concat(slices.Collect(maps.Values(builtinLayers())), s.layers) {
		if kind := l.target.Schema(); l.provides != nil && s.For(kind).provides == l.provides {
			s.providers[l.provides.kind] = append(s.providers[l.provides.kind], kind)
		}
		if l.Revisions != nil && !IsWildcard(l.target) && !slices.Contains(s.workloads, l.target.Schema()) {
			s.workloads = append(s.workloads, l.target.Schema())
		}
	}
	slices.SortFunc(s.workloads, CompareKinds)
	for _, kinds := range s.providers {
		slices.SortFunc(kinds, CompareKinds)
	}
	return s
}

// CompareKinds orders kinds by their text.
func CompareKinds(a, b schema.GroupKind) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Group, b.Group))
}

func (s *Set) compile(document v1alpha1.HealthRule) *layer {
	spec, _ := json.Marshal(document.Spec)
	revision := fmt.Sprintf("%s@%x;", document.Name, sha256.Sum256(spec))
	if s != nil {
		if i := slices.IndexFunc(s.layers, func(l *layer) bool { return l.revision == revision }); i >= 0 {
			return s.layers[i]
		}
	}
	l := compileLayer(document.Spec, "HealthRule/"+document.Name, scripts.Sandboxed)
	l.revision = revision
	return l
}

// IsWildcard says whether a target stands for more than one kind.
func IsWildcard(target v1alpha1.GroupKind) bool {
	return strings.Contains(target.Group, "*") || strings.Contains(target.Kind, "*")
}

// specificity ranks an exact target above every wildcard, and a longer wildcard above a shorter.
func specificity(target v1alpha1.GroupKind) int {
	if !IsWildcard(target) {
		return 1 << 16
	}
	return len(strings.ReplaceAll(target.Group+target.Kind, "*", ""))
}

// Matches says whether a target, in which "*" stands for any text, covers a kind.
func Matches(target v1alpha1.GroupKind, kind schema.GroupKind) bool {
	sameGroup, _ := path.Match(target.Group, kind.Group)
	sameKind, _ := path.Match(target.Kind, kind.Kind)
	return sameGroup && sameKind
}

// Problem returns why the named rule is not in effect, if it is not.
func (s *Set) Problem(name string) (Problem, bool) {
	problem, found := s.problems[name]
	return problem, found
}

// Providers returns the kinds whose objects lend their health to those of a kind.
func (s *Set) Providers(kind schema.GroupKind) []schema.GroupKind { return s.providers[kind] }

// Workloads returns the kinds that keep pods running: those that have revisions.
func (s *Set) Workloads() []schema.GroupKind { return s.workloads }

// For returns the rule of a kind. Every kind has one.
func (s *Set) For(kind schema.GroupKind) *Rule {
	if rule := (*s.merged.Load())[kind]; rule != nil {
		return rule
	}
	s.merging.Lock()
	defer s.merging.Unlock()
	merged := maps.Clone(*s.merged.Load())
	if merged[kind] == nil {
		// The rule outlives the object that the kind was read from, and must not keep its JSON in memory.
		kind = schema.GroupKind{Group: strings.Clone(kind.Group), Kind: strings.Clone(kind.Kind)}
		merged[kind] = s.merge(kind)
		s.merged.Store(&merged)
	}
	return merged[kind]
}

// HasReferences says whether a kind's rule names prerequisites. Unlike For it keeps nothing, so it
// can be asked of every kind in a cluster.
func (s *Set) HasReferences(kind schema.GroupKind) bool {
	return slices.ContainsFunc(s.layersOf(kind), func(l *layer) bool { return l.hasReferences || l.HasController() })
}

func (s *Set) layersOf(kind schema.GroupKind) (layers []*layer) {
	if builtin := builtinLayer(kind); builtin != nil {
		layers = append(layers, builtin)
	}
	for _, l := range s.layers {
		if Matches(l.target, kind) {
			layers = append(layers, l)
		}
	}
	return layers
}

var alwaysIgnored = []object.Path{{"apiVersion"}, {"metadata"}, {"status"}}

func (s *Set) merge(kind schema.GroupKind) *Rule {
	rule := &Rule{Kind: kind}
	for _, l := range s.layersOf(kind) {
		rule.overlay(l)
	}
	if rule.Evaluator == nil {
		rule.Evaluator, rule.Origin = fallback(kind)
	}
	ignored := slices.Concat(alwaysIgnored, rule.ignoreChanges)
	rule.unimportant = object.NewPaths(ignored...)
	var paths []object.Path
	for _, reference := range rule.References {
		paths = append(paths, reference.path)
		rule.hasReferences = rule.hasReferences || isGated(reference.Reference)
		rule.gatedByDefault = rule.gatedByDefault || isGated(reference.Reference) && !reference.OptIn
		if reference.Role == v1alpha1.Backend {
			ignored = append(ignored, reference.path)
		}
	}
	rule.referencePaths, rule.routing = object.NewPaths(paths...), object.NewPaths(ignored...)
	return rule
}

func (r *Rule) overlay(l *layer) {
	r.Revision += l.revision
	if l.evaluator != nil {
		r.Evaluator, r.Origin = l.evaluator, l.origin
	}
	if l.err != nil && l.hasReferences {
		// The broken entries may have been meant to soften the built-in ones.
		r.Broken, r.References = l.failure(), nil
	}
	replaced := func(old *Reference) bool {
		return slices.ContainsFunc(l.references, func(replacement *Reference) bool { return replacement.Name == old.Name })
	}
	r.References = append(slices.DeleteFunc(r.References, replaced), l.references...)
	if l.ignoreChanges != nil {
		r.ignoreChanges = l.ignoreChanges
	}
	r.provides, r.podSelector, r.Revisions = cmp.Or(l.provides, r.provides), cmp.Or(l.podSelector, r.podSelector), cmp.Or(l.Revisions, r.Revisions)
	r.controllers = cmp.Or(l.controllers, r.controllers)
	r.templateFrom = cmp.Or(l.templateFrom, r.templateFrom)
	if l.podTemplate != nil {
		r.podTemplate, r.templatePath = l.podTemplate, l.templatePath
	}
}
