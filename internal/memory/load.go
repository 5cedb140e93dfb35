package memory

import (
	"errors"
	"log/slog"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
)

var _ cluster.Follower = (*Memory)(nil)

// Loaded says whether the stored histories have been read, or are known to be out of reach. Objects
// that are observed before that start from their timestamps.
func (m *Memory) Loaded() bool {
	m.lock.RLock()
	defer m.lock.RUnlock()
	return m.isLoaded
}

// Reset implements cluster.Follower.
func (m *Memory) Reset() {
	m.lock.Lock()
	defer m.lock.Unlock()
	clear(m.stored)
}

// Put implements cluster.Follower. After the first list, the replica's own watches know better.
func (m *Memory) Put(obj *object.Object) {
	stored, err := history.Decode(obj)
	if err == nil && stored.StoredAt(m.home) != obj.Key {
		stored, err = history.Stored{}, errors.New("it is not in the namespace of its objects")
	}
	if err != nil {
		slog.Warn("a HealthHistory is ignored", "object", obj.String(), "cause", err)
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	if !m.isLoaded && err == nil {
		for name, past := range stored.Pasts {
			if pasts := m.group(stored.Group).pasts; pasts[name] == nil {
				pasts[name] = past
			}
		}
	}
	key := obj.Clone()
	if known, found := m.stored[key]; !found || known != stored.Checksum {
		m.stored[key] = stored.Checksum
		m.outdate(key)
	}
}

// Delete implements cluster.Follower.
func (m *Memory) Delete(obj *object.Object) {
	m.lock.Lock()
	defer m.lock.Unlock()
	delete(m.stored, obj.Key)
	m.outdate(obj.Clone())
}

// SetSynced implements cluster.Follower.
func (m *Memory) SetSynced(err error) {
	if err != nil && !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
		return
	}
	m.lock.Lock()
	m.isLoaded = true
	for key := range m.byKey {
		m.outdate(key)
	}
	m.lock.Unlock()
	m.loaded()
}
