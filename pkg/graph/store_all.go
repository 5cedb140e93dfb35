package graph

import (
	"maps"
	"slices"
)

// listAllNamespaces answers a query that has AllNamespaces.
func (s *Store) listAllNamespaces(selector *Selector) Selection {
	s.lock.RLock()
	selection, known := s.selections[selector]
	s.lock.RUnlock()
	if known {
		return selection
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	if selection, known := s.selections[selector]; known {
		return selection
	}
	for _, held := range s.namespaces {
		for _, record := range held.records {
			if selector.Matches(record.Labels) {
				selection = append(selection, record)
			}
		}
	}
	if s.selections == nil || len(s.selections) >= maxSelections {
		s.selections = map[*Selector]Selection{}
	}
	slices.SortFunc(selection, func(a, b *Record) int { return a.Compare(b.Key) })
	s.selections[selector] = selection
	return selection
}

// forgetSelections drops the answers across namespaces that a record, which may be nil, belongs in.
func (s *Store) forgetSelections(record *Record) {
	if record != nil {
		maps.DeleteFunc(s.selections, func(selector *Selector, _ Selection) bool { return selector.Matches(record.Labels) })
	}
}
