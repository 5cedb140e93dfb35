package cluster

import (
	"maps"
	"slices"
	"sync"

	"github.com/healthgate/healthgate/pkg/object"
)

// Mirror is a Follower that keeps whole objects, for the few that configure healthgate. While it
// lists them again, it goes on showing what it had.
type Mirror struct {
	changed func()

	lock           sync.Mutex
	shown, listing map[object.Key]*object.Object
}

// NewMirror returns a mirror that calls changed after each change.
func NewMirror(changed func()) *Mirror { return &Mirror{changed: changed} }

// Objects returns the objects in order, and whether they have ever been listed.
func (m *Mirror) Objects() (objects []*object.Object, loaded bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	return slices.SortedFunc(maps.Values(m.shown), func(a, b *object.Object) int { return a.Compare(b.Key) }), m.shown != nil
}

// Reset implements Follower.
func (m *Mirror) Reset() {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.listing = map[object.Key]*object.Object{}
}

// Put implements Follower.
func (m *Mirror) Put(obj *object.Object) {
	m.update(func() {
		if m.listing != nil {
			m.listing[obj.Key] = obj
		} else {
			m.shown[obj.Key] = obj
		}
	})
}

// Delete implements Follower.
func (m *Mirror) Delete(obj *object.Object) { m.update(func() { delete(m.shown, obj.Key) }) }

// SetSynced implements Follower.
func (m *Mirror) SetSynced(err error) {
	if err == nil && m.listing != nil {
		m.update(func() { m.shown, m.listing = m.listing, nil })
	}
}

func (m *Mirror) update(change func()) {
	m.lock.Lock()
	change()
	listing := m.listing != nil
	m.lock.Unlock()
	if !listing {
		m.changed()
	}
}
