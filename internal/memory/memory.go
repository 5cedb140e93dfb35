// Package memory holds a replica's history of the watched objects. Every replica keeps its own from
// its watches, starting from the HealthHistories in the cluster, and the leader writes those.
package memory

import (
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
)

// Memory is safe for concurrent use.
type Memory struct {
	// home is healthgate's own namespace.
	home   string
	loaded func()
	wake   cluster.Signal

	lock   sync.RWMutex
	groups map[history.Group]*group
	// stored holds the checksum of each HealthHistory in the cluster, or "" for one that cannot be used.
	stored map[object.Key]string
	// outdated holds the HealthHistories that may differ from what is remembered.
	outdated map[object.Key]bool
	byKey    map[object.Key]history.Group
	isLoaded bool
}

type group struct {
	pasts map[string]*history.Past
	// use is what the gates needed when the group was last written.
	use history.Use
}

// New returns an empty memory. It calls loaded once the stored histories have been read.
func New(home string, loaded func()) *Memory {
	return &Memory{
		home: home, loaded: loaded, wake: cluster.NewSignal(), groups: map[history.Group]*group{},
		stored: map[object.Key]string{}, outdated: map[object.Key]bool{}, byKey: map[object.Key]history.Group{},
	}
}

// Past implements history.Source.
func (m *Memory) Past(key object.Key) *history.Past {
	m.lock.RLock()
	defer m.lock.RUnlock()
	if g := m.groups[history.GroupOf(key)]; g != nil {
		return g.pasts[key.Name]
	}
	return nil
}

// Remember keeps an object's past, unless that is nil.
func (m *Memory) Remember(key object.Key, past *history.Past) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if id := history.GroupOf(key); past != nil && m.group(id).pasts[key.Name] != past {
		m.group(id).pasts[past.Name] = past
		m.outdate(id.StoredAt(m.home))
	}
}

// Forget notes that an object is gone. Its past is kept only where a gate could deny its return.
func (m *Memory) Forget(key object.Key, gated bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.forget(history.GroupOf(key), key.Name, gated)
}

// ForgetAbsent is Forget for each object of a kind that a new list did not hold.
func (m *Memory) ForgetAbsent(kind schema.GroupKind, gated bool, exists func(namespace, name string) bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	for id, g := range m.groups {
		if id.Kind != kind {
			continue
		}
		for name := range g.pasts {
			if !exists(id.Namespace, name) {
				m.forget(id, name, gated)
			}
		}
	}
}

func (m *Memory) forget(id history.Group, name string, gated bool) {
	g := m.groups[id]
	if g == nil || g.pasts[name] == nil {
		return
	}
	if gated {
		past := history.Deleted(g.pasts[name], time.Now())
		g.pasts[past.Name] = past
	} else {
		delete(g.pasts, name)
	}
	m.outdate(id.StoredAt(m.home))
}

// Prune drops the kinds that are no longer watched, and the deleted objects that have expired or are
// too many.
func (m *Memory) Prune(watched func(schema.GroupKind) bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	now := time.Now()
	for id, g := range m.groups {
		var deleted []*history.Past
		for _, past := range g.pasts {
			if past.Deleted != 0 {
				deleted = append(deleted, past)
			}
		}
		slices.SortFunc(deleted, func(a, b *history.Past) int { return int(b.Deleted - a.Deleted) })
		for i, past := range deleted {
			if i >= history.MaxObjects || !history.Remembers(past, now) {
				delete(g.pasts, past.Name)
			}
		}
		if len(g.pasts) == 0 || !watched(id.Kind) {
			delete(m.groups, id)
			delete(m.byKey, id.StoredAt(m.home))
			m.outdate(id.StoredAt(m.home))
		}
	}
}

func (m *Memory) group(id history.Group) *group {
	if m.groups[id] == nil {
		m.groups[id], m.byKey[id.StoredAt(m.home)] = &group{pasts: map[string]*history.Past{}}, id
	}
	return m.groups[id]
}

func (m *Memory) outdate(key object.Key) {
	if _, stored := m.stored[key]; !stored && m.groups[m.byKey[key]] == nil {
		delete(m.outdated, key)
		return
	}
	m.outdated[key] = true
	m.wake.Raise()
}

// snapshot returns what a HealthHistory is to be made of, and notes its use.
func (m *Memory) snapshot(key object.Key, useOf func(history.Group) history.Use) (id history.Group, use history.Use, pasts []*history.Past) {
	m.lock.Lock()
	defer m.lock.Unlock()
	delete(m.outdated, key)
	id = m.byKey[key]
	g := m.groups[id]
	if g == nil {
		return id, use, nil
	}
	g.use = useOf(id)
	return id, g.use, slices.Collect(maps.Values(g.pasts))
}
