package graph

import (
	"slices"
	"strings"
	"sync"
)

// maxSelections bounds the selections that a namespace remembers. Replaced gates leave theirs behind.
const maxSelections = 1024

// Store holds the records of one kind, so that no look-up costs more as it grows.
// It is safe for concurrent use, and its zero value is empty.
type Store struct {
	lock       sync.RWMutex
	namespaces map[string]*namespaceRecords
	reverse    reverseIndex
	// selections remembers the answers across namespaces, each until a record that it selects changes.
	selections map[*Selector]Selection
}

type namespaceRecords struct {
	records   map[string]*Record
	providers map[string]Selection
	omitted   map[string]bool
	size      int
	// selections remembers each selector's answer until a change could alter it.
	selections map[*Selector]Selection
}

// Get returns a record, or nil.
func (s *Store) Get(namespace, name string) *Record {
	record, _ := s.Lookup(namespace, name)
	return record
}

// Lookup is Get, and also says whether the object exists without a record.
func (s *Store) Lookup(namespace, name string) (record *Record, omitted bool) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	if held := s.namespaces[namespace]; held != nil {
		return held.records[name], held.omitted[name]
	}
	return nil, false
}

// Omits says whether a namespace has objects without a record, which List leaves out.
func (s *Store) Omits(namespace string) bool {
	s.lock.RLock()
	defer s.lock.RUnlock()
	held := s.namespaces[namespace]
	return held != nil && len(held.omitted) > 0
}

// Omitted counts the objects without a record.
func (s *Store) Omitted() (count int) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	for _, held := range s.namespaces {
		count += len(held.omitted)
	}
	return count
}

// Size returns the Size of a namespace's records.
func (s *Store) Size(namespace string) int {
	s.lock.RLock()
	defer s.lock.RUnlock()
	if held := s.namespaces[namespace]; held != nil {
		return held.size
	}
	return 0
}

// List answers a query.
func (s *Store) List(query Query) Selection {
	if query.AllNamespaces {
		return s.listAllNamespaces(query.Selector)
	}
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
	held := s.namespace(record.Namespace)
	old := held.records[record.Name]
	// Most events, such as a node's heartbeat, change nothing that a selection is read for.
	if old == nil || !old.Equivalent(record) {
		held.selections = nil
		s.forgetSelections(old)
		s.forgetSelections(record)
	}
	s.reverse.remove(old)
	s.reverse.add(record)
	held.remove(record.Name)
	held.records[record.Name] = record
	held.size += record.Size()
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
	s.reverse.remove(held.records[name])
	s.forgetSelections(held.records[name])
	held.remove(name)
	held.selections = nil
	if len(held.records)+len(held.omitted) == 0 {
		delete(s.namespaces, namespace)
	}
}

// Omit notes that an object exists, and drops its record.
func (s *Store) Omit(namespace, name string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	held := s.namespace(namespace)
	s.reverse.remove(held.records[name])
	s.forgetSelections(held.records[name])
	held.remove(name)
	if held.omitted == nil {
		held.omitted = map[string]bool{}
	}
	held.omitted[strings.Clone(name)], held.selections = true, nil
}

func (s *Store) namespace(name string) *namespaceRecords {
	if s.namespaces == nil {
		s.namespaces = map[string]*namespaceRecords{}
	}
	if s.namespaces[name] == nil {
		s.namespaces[shared(name)] = &namespaceRecords{records: map[string]*Record{}}
	}
	return s.namespaces[name]
}

func (s *namespaceRecords) remove(name string) {
	if old := s.records[name]; old != nil {
		s.forgetProvider(old)
		s.size -= old.Size()
	}
	delete(s.records, name)
	delete(s.omitted, name)
}

func (s *namespaceRecords) forgetProvider(old *Record) {
	if old.Provides == "" {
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
