package graph

import (
	"cmp"
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// DependentSource looks up references from their other end.
type DependentSource interface {
	// Naming returns the objects of a kind that may name a target as a Parent, in any namespace.
	Naming(ctx context.Context, kind *kinds.Info, target object.Key) ([]*Record, error)
}

// Dependent is an object, and its links to one Parent.
type Dependent struct {
	*Record
	Through []rules.Link
}

// IsParent says whether an entry names what its object cannot work without.
func IsParent(via *rules.Reference) bool { return via.Role == v1alpha1.Parent && !via.CauseOnly }

// Dependents returns the objects of some kinds that name a target as a Parent, sorted. With an error, it
// still returns those of the kinds that could be read.
func (g Graph) Dependents(ctx context.Context, source DependentSource, among []*kinds.Info, target object.Key) (dependents []Dependent, unread error) {
	for _, kind := range among {
		records, err := source.Naming(ctx, kind, target)
		unread = cmp.Or(unread, err)
		for _, record := range records {
			dependent := Dependent{Record: record}
			for link := range g.RecordLinks(record) {
				if link.Err == nil && link.Via != ViaCRD && IsParent(link.Via) && g.Kinds.Scope(link.Target) == target {
					dependent.Through = append(dependent.Through, link)
				}
			}
			if len(dependent.Through) > 0 && record.Key != target {
				dependents = append(dependents, dependent)
			}
		}
	}
	slices.SortFunc(dependents, func(a, b Dependent) int { return a.Compare(b.Key) })
	return slices.CompactFunc(dependents, func(a, b Dependent) bool { return a.Key == b.Key }), unread
}

// Replacing returns the graph in which a key has another record, or for nil has none.
func (g Graph) Replacing(key object.Key, record *Record) Graph {
	g.Source = replaced{g.Source, key, record}
	return g
}

// Detached says whether a link finds its target in this graph, and no longer in a later one.
func (g Graph) Detached(ctx context.Context, later Graph, from object.Key, link rules.Link) bool {
	after, err := later.Assess(ctx, from, link)
	if err != nil || after.Status != health.Missing {
		return false
	}
	before, err := g.Assess(ctx, from, link)
	return err == nil && before.Status != health.Missing
}

type replaced struct {
	Source
	key    object.Key
	record *Record
}

func (r replaced) Get(ctx context.Context, key object.Key) (*Record, error) {
	if key == r.key {
		return r.record, nil
	}
	return r.Source.Get(ctx, key)
}

// HelmRelease returns the namespace and name of the release that an object belongs to, or "".
func HelmRelease(obj *object.Object) string {
	name := obj.Annotations.Get("meta.helm.sh/release-name")
	if name == "" {
		return ""
	}
	return obj.Annotations.Get("meta.helm.sh/release-namespace") + "/" + name
}
