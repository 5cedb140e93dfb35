package view

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Query names objects as kubectl's arguments do: TYPE/NAME..., TYPE NAME..., or TYPE[,TYPE...].
type Query struct {
	Args          []string
	Namespace     string
	AllNamespaces bool
	Selector      labels.Selector
}

// Found is an object that a query names. Object is nil if it does not exist.
type Found struct {
	Key    object.Key
	Object *object.Object
}

// Find returns the objects of a query.
func (v *View) Find(ctx context.Context, q Query) (found []Found, err error) {
	keys, err := v.Keys(q)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		if key.Name != "" {
			obj, err := v.Object(ctx, key, "")
			if err != nil {
				return nil, fmt.Errorf("%s: %w", key, err)
			}
			found = append(found, Found{key, obj})
			continue
		}
		objects, err := v.Objects(ctx, v.Engine.Kinds.Lookup(key.GroupKind()), key.Namespace, q.Selector)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(objects, func(a, b *object.Object) int { return a.Compare(b.Key) })
		for _, obj := range objects {
			found = append(found, Found{obj.Key, obj})
		}
	}
	return found, nil
}

// Keys resolves a query's arguments. A key without a name stands for all of its kind.
func (v *View) Keys(q Query) (keys []object.Key, err error) {
	pairs, err := splitArgs(q.Args)
	if err != nil {
		return nil, err
	}
	for _, pair := range pairs {
		var kind *kinds.Info
		switch kind = v.Engine.Kinds.Resolve(pair.kind); {
		case kind == nil:
			return nil, fmt.Errorf("the cluster has no kind %q", pair.kind)
		case pair.name != "" && (q.AllNamespaces || !q.Selector.Empty()):
			return nil, errors.New("a name cannot be combined with --all-namespaces or --selector")
		}
		key := v.Engine.Kinds.Scope(object.NewKey(kind.GroupKind, q.Namespace, pair.name))
		if q.AllNamespaces {
			key.Namespace = ""
		}
		keys = append(keys, key)
	}
	return keys, nil
}

type typeAndName struct{ kind, name string }

func splitArgs(args []string) (pairs []typeAndName, err error) {
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "/") }) {
		names := args[1:]
		if len(names) == 0 {
			names = []string{""}
		}
		for kind := range strings.SplitSeq(args[0], ",") {
			for _, name := range names {
				pairs = append(pairs, typeAndName{kind, name})
			}
		}
		return pairs, nil
	}
	for _, arg := range args {
		kind, name, _ := strings.Cut(arg, "/")
		if kind == "" || name == "" || strings.Contains(name, "/") {
			return nil, fmt.Errorf("%q is not of the form TYPE/NAME", arg)
		}
		pairs = append(pairs, typeAndName{kind, name})
	}
	return pairs, nil
}
