package graph

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Grant is the spec of a ReferenceGrant.
type Grant struct {
	From []object.Key `json:"from"`
	To   []object.Key `json:"to"`
}

func readGrant(obj *object.Object) *Grant {
	var grant struct {
		Spec Grant `json:"spec"`
	}
	if obj.Decode(&grant) != nil {
		return &Grant{}
	}
	return &grant.Spec
}

func (g *Grant) allows(from, to object.Key) bool {
	return slices.ContainsFunc(g.From, func(k object.Key) bool { return k.GroupKind() == from.GroupKind() && k.Namespace == from.Namespace }) &&
		slices.ContainsFunc(g.To, func(k object.Key) bool { return k.GroupKind() == to.GroupKind() && (k.Name == "" || k.Name == to.Name) })
}

func (g Graph) granted(ctx context.Context, from, to object.Key) (bool, error) {
	if g.Kinds.Lookup(kinds.ReferenceGrant) == nil {
		return false, nil
	}
	grants, err := g.Source.List(ctx, Query{Kind: kinds.ReferenceGrant, Namespace: to.Namespace})
	return slices.ContainsFunc(grants, func(r *Record) bool { return r.Grant.allows(from, to) }), err
}
