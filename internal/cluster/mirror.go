package cluster

import (
	"maps"
	"slices"
	"sync"

	"github.com/healthgate/healthgate/pkg/object"
)

// Mirror keeps whole objects, for the few that configure healthgate.
type Mirror = MirrorOf[*object.Object]

// MirrorOf is a Follower that keeps something of each object. While it lists them again, it goes on
// showing what it had.
type MirrorOf[T any] struct {
	keep    func(*object.Object) (object.Key, T)
	changed func()

	lock           sync.Mutex
	shown, listing map[object.Key]T
}

// NewMirror returns a mirror that calls changed after each change.
func NewMirror(changed func()) *Mirror {
	return NewMirrorOf(func(obj *object.Object) (object.Key, *object.Object) { return obj.Key, obj }, changed)
}

// NewMirrorOf returns a mirror of what keep makes of each object. Keep also returns the object's key,
// as a copy if the object is not to stay in memory.
func NewMirrorOf[T any](keep func(*object.Object) (object.Key, T), changed func()) *MirrorOf[T] {
	return &MirrorOf[T]{keep: keep, changed: changed}
}

// Objects returns the objects in order, and whether they have ever been listed.
func (m *MirrorOf[T]) Objects() (objects []T, loaded bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	for _, key := range slices.SortedFunc(maps.Keys(m.shown), object.Key.Compare) {
		objects = append(objects, m.shown[key])
	}
	return objects, m.shown != nil
}

// Reset implements Follower.
func (m *MirrorOf[T]) Reset() {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.listing = map[object.Key]T{}
}

// Put implements Follower.
func (m *MirrorOf[T]) Put(obj *object.Object) {
	key, kept := m.keep(obj)
	m.update(func() {
		if m.listing != nil {
			m.listing[key] = kept
		} else {
			m.shown[key] = kept
		}
	})
}

// Delete implements Follower.
func (m *MirrorOf[T]) Delete(obj *object.Object) { m.update(func() { delete(m.shown, obj.Key) }) }

// SetSynced implements Follower.
func (m *MirrorOf[T]) SetSynced(err error) {
	if err == nil && m.listing != nil {
		m.update(func() { m.shown, m.listing = m.listing, nil })
	}
}

func (m *MirrorOf[T]) update(change func()) {
	m.lock.Lock()
	change()
	listing := m.listing != nil
	m.lock.Unlock()
	if !listing {
		m.changed()
	}
}
