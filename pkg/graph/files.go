package graph

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Files is a Source of objects held in memory. A kind is judged when it is first asked for.
type Files struct {
	stores map[schema.GroupKind]func() *Store
}

// NewFiles takes objects whose keys have the right scope. Of two with one key, the later counts.
// planned, unless nil, tells which of them are yet to be created.
func NewFiles(set *rules.Set, objects []*object.Object, planned func(object.Key) bool) Files {
	byKind := map[schema.GroupKind][]*object.Object{}
	for _, obj := range objects {
		byKind[obj.GroupKind()] = append(byKind[obj.GroupKind()], obj)
	}
	files := Files{map[schema.GroupKind]func() *Store{}}
	for kind, objects := range byKind {
		files.stores[kind] = sync.OnceValue(func() *Store {
			store := &Store{}
			for _, obj := range objects {
				record := NewRecord(set.For(kind), obj)
				record.Object, record.Planned = obj, planned != nil && planned(obj.Key)
				store.Put(record)
			}
			return store
		})
	}
	return files
}

// Get implements Source.
func (f Files) Get(_ context.Context, key object.Key) (*Record, error) {
	return f.store(key.GroupKind()).Get(key.Namespace, key.Name), nil
}

// List implements Source.
func (f Files) List(_ context.Context, query Query) (Selection, error) {
	return f.store(query.Kind).List(query), nil
}

func (f Files) store(kind schema.GroupKind) *Store {
	if store := f.stores[kind]; store != nil {
		return store()
	}
	return &Store{}
}
