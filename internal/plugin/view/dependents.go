package view

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Dependents returns a source that lists each kind once, in all namespaces.
func (v *View) Dependents() graph.DependentSource { return &listedDependents{view: v} }

type listedDependents struct {
	view *View
	// lists holds a function for each kind, which returns its store.
	lists sync.Map
}

func (d *listedDependents) Naming(ctx context.Context, kind *kinds.Info, target object.Key) ([]*graph.Record, error) {
	list, _ := d.lists.LoadOrStore(kind.GroupKind, sync.OnceValues(func() (*graph.Store, error) {
		objects, err := d.view.Objects(ctx, kind, "", labels.Everything())
		store := &graph.Store{}
		for _, obj := range objects {
			store.Put(d.view.Record(obj))
		}
		return store, err
	}))
	store, err := list.(func() (*graph.Store, error))()
	return store.Naming(target), err
}
