package graph

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

var errNotRun = &ReadError{Cause: health.ErrNotRun}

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
				record := NewRecord(set.For(kind), obj, history.Options{Now: time.Now()})
				record.Object, record.Planned = obj, planned != nil && planned(obj.Key)
				if record.NotRun {
					store.Omit(obj.Namespace, obj.Name)
				} else {
					store.Put(record)
				}
			}
			return store
		})
	}
	return files
}

// Get implements Source.
func (f Files) Get(_ context.Context, key object.Key) (*Record, error) {
	record, omitted := f.store(key.GroupKind()).Lookup(key.Namespace, key.Name)
	if omitted {
		return nil, errNotRun
	}
	return record, nil
}

// List implements Source.
func (f Files) List(_ context.Context, query Query) (Selection, error) {
	store := f.store(query.Kind)
	if store.Omits(query.Namespace) {
		return nil, errNotRun
	}
	return store.List(query), nil
}

func (f Files) store(kind schema.GroupKind) *Store {
	if store := f.stores[kind]; store != nil {
		return store()
	}
	return &Store{}
}
