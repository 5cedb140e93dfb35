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
	namespaces map[string]*namespaceRecords
}

type namespaceRecords struct {
	records   map[string]*Record
	providers map[string]Selection
	// selections remembers each selector's answer until a change could alter it.
	selections map[*Selector]Selection
}

// Get returns a record, or nil.
func (s *Store) Get(namespace, name string) *Record {
	s.lock.RLock()
	defer s.lock.RUnlock()
	if held := s.namespaces[namespace]; held != nil {
		return held.records[name]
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
	held := s.namespaces[query.Namespace]
	if held == nil {
		return nil
	}
	selection, known := held.selections[query.Selector]
	if known {
		return selection
	}
	for _, record := range held.records {
		if query.Matches(record) {
			selection = append(selection, record)
		}
	}
	if held.selections == nil || len(held.selections) >= maxSelections {
		held.selections = map[*Selector]Selection{}
	}
	held.selections[query.Selector] = NewSelection(selection)
	return selection
}

func (s *Store) remembered(query Query) (selection Selection, known bool) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	switch held := s.namespaces[query.Namespace]; {
	case held == nil:
		return nil, true
	case query.Provides != "":
		return held.providers[query.Provides], true
	default:
		selection, known = held.selections[query.Selector]
		return selection, known
	}
}

// Put adds or replaces a record.
func (s *Store) Put(record *Record) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.namespaces == nil {
		s.namespaces = map[string]*namespaceRecords{}
	}
	if s.namespaces[record.Namespace] == nil {
		s.namespaces[record.Namespace] = &namespaceRecords{records: map[string]*Record{}}
	}
	held := s.namespaces[record.Namespace]
	old := held.records[record.Name]
	// Most events, such as a node's heartbeat, change nothing that a selection is read for.
	if old == nil || !old.Equivalent(record) {
		held.selections = nil
	}
	held.forgetProvider(old)
	held.records[record.Name] = record
	if record.Provides != "" {
		if held.providers == nil {
			held.providers = map[string]Selection{}
		}
		held.providers[record.Provides] = NewSelection(slices.Concat(held.providers[record.Provides], Selection{record}))
	}
}

// Delete removes a record, if it is there.
func (s *Store) Delete(namespace, name string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	held := s.namespaces[namespace]
	if held == nil {
		return
	}
	held.forgetProvider(held.records[name])
	held.selections = nil
	delete(held.records, name)
	if len(held.records) == 0 {
		delete(s.namespaces, namespace)
	}
}

func (s *namespaceRecords) forgetProvider(old *Record) {
	if old == nil || old.Provides == "" {
		return
	}
	// Readers may still hold the slice.
	rest := slices.DeleteFunc(slices.Clone(s.providers[old.Provides]), func(r *Record) bool { return r == old })
	s.providers[old.Provides] = rest
	if len(rest) == 0 {
		delete(s.providers, old.Provides)
	}
}

// All yields every record. The store is locked meanwhile, so the loop must not write to it.
func (s *Store) All(yield func(*Record) bool) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	for _, held := range s.namespaces {
		for _, record := range held.records {
			if !yield(record) {
				return
			}
		}
	}
}
