package graph

import (
	"slices"
	"sync"
)

// maxSelections bounds the selections that a namespace remembers. Replaced gates leave theirs behind.
const maxSelections = 1024

// Store holds the records of one kind, so that no look-up costs more as it grows.
// It is safe for concurrent use, and its zero value is empty.
type Store struct {
	lock       sync.RWMutex
	namespaces map[string]*shelf
}

type shelf struct {
	records   map[string]*Record
	providers map[string]Selection
	// selections remembers each selector's answer until a change could alter it.
	selections map[*Selector]Selection
}

// Get returns a record, or nil.
func (s *Store) Get(namespace, name string) *Record {
	s.lock.RLock()
	defer s.lock.RUnlock()
	if shelf := s.namespaces[namespace]; shelf != nil {
		return shelf.records[name]
	}
	return nil
}

// List answers a query.
func (s *Store) List(query Query) Selection {
	if query.History {
		query.Selector = nil
	}
	if selection, known := s.remembered(query); known {
		return selection
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	shelf := s.namespaces[query.Namespace]
	if shelf == nil {
		return nil
	}
	selection, known := shelf.selections[query.Selector]
	if known {
		return selection
	}
	for _, record := range shelf.records {
		if query.Matches(record) {
			selection = append(selection, record)
		}
	}
	if shelf.selections == nil || len(shelf.selections) >= maxSelections {
		shelf.selections = map[*Selector]Selection{}
	}
	shelf.selections[query.Selector] = NewSelection(selection)
	return selection
}

func (s *Store) remembered(query Query) (selection Selection, known bool) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	switch shelf := s.namespaces[query.Namespace]; {
	case shelf == nil:
		return nil, true
	case query.Provides != "":
		return shelf.providers[query.Provides], true
	default:
		selection, known = shelf.selections[query.Selector]
		return selection, known
	}
}

// Put adds or replaces a record.
func (s *Store) Put(record *Record) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.namespaces == nil {
		s.namespaces = map[string]*shelf{}
	}
	if s.namespaces[record.Namespace] == nil {
		s.namespaces[record.Namespace] = &shelf{records: map[string]*Record{}}
	}
	shelf := s.namespaces[record.Namespace]
	old := shelf.records[record.Name]
	// Most events, such as a node's heartbeat, change nothing that a selection is read for.
	if old == nil || !old.Equivalent(record) {
		shelf.selections = nil
	}
	shelf.forgetProvider(old)
	shelf.records[record.Name] = record
	if record.Provides != "" {
		if shelf.providers == nil {
			shelf.providers = map[string]Selection{}
		}
		shelf.providers[record.Provides] = NewSelection(slices.Concat(shelf.providers[record.Provides], Selection{record}))
	}
}

// Delete removes a record, if it is there.
func (s *Store) Delete(namespace, name string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	shelf := s.namespaces[namespace]
	if shelf == nil {
		return
	}
	shelf.forgetProvider(shelf.records[name])
	shelf.selections = nil
	if delete(shelf.records, name); len(shelf.records) == 0 {
		delete(s.namespaces, namespace)
	}
}

func (s *shelf) forgetProvider(old *Record) {
	if old == nil || old.Provides == "" {
		return
	}
	// Readers may still hold the slice.
	rest := slices.DeleteFunc(slices.Clone(s.providers[old.Provides]), func(r *Record) bool { return r == old })
	if s.providers[old.Provides] = rest; len(rest) == 0 {
		delete(s.providers, old.Provides)
	}
}

// All yields every record. The store is locked meanwhile, so the loop must not write to it.
func (s *Store) All(yield func(*Record) bool) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	for _, shelf := range s.namespaces {
		for _, record := range shelf.records {
			if !yield(record) {
				return
			}
		}
	}
}
