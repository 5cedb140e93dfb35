package memory

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	writesPerSecond = 4
	// gatherFor lets a burst of changes become one write.
	gatherFor  = 500 * time.Millisecond
	retryAfter = 5 * time.Second
	// reviewEvery bounds how late a changed gate or namespace changes what is stored.
	reviewEvery = 5 * time.Second
)

// Write keeps the HealthHistories in the cluster equal to the memory, until ctx ends. Only the leader
// runs it. uses returns what the gates need now, or nil while that is not known.
func (m *Memory) Write(ctx context.Context, client *cluster.Client, uses func() func(history.Group) history.Use) {
	writes, failures := rate.NewLimiter(writesPerSecond, 1), rate.Sometimes{Interval: time.Minute}
	m.wake.Loop(ctx, func() time.Duration {
		pause := gatherFor
		useOf := uses()
		if useOf == nil {
			return time.Second
		}
		for _, key := range m.outdatedKeys(useOf) {
			id, use, pasts := m.snapshot(key, useOf)
			wanted := history.Encode(id, m.home, use, pasts, time.Now())
			if m.isStored(key, wanted) || writes.Wait(ctx) != nil {
				m.retryIfCancelled(ctx, key)
				continue
			}
			var err error
			if wanted != nil && m.isDamaged(key) {
				// Applying would leave the fields that someone else has added.
				err = errors.Join(put(ctx, client, key, nil), writes.Wait(ctx))
			}
			err = errors.Join(err, put(ctx, client, key, wanted))
			m.noteWrite(key, wanted, err)
			if err != nil {
				pause = retryAfter
				failures.Do(func() {
					slog.WarnContext(ctx, "a HealthHistory could not be written", "object", key.String(), "cause", err)
				})
			}
		}
		cluster.Sleep(ctx, pause)
		return reviewEvery
	})
}

func (m *Memory) outdatedKeys(useOf func(history.Group) history.Use) []object.Key {
	m.lock.Lock()
	defer m.lock.Unlock()
	for id, g := range m.groups {
		if g.use != useOf(id) {
			m.outdated[id.StoredAt(m.home)] = true
		}
	}
	return slices.Collect(maps.Keys(m.outdated))
}

func (m *Memory) isStored(key object.Key, wanted *v1alpha1.HealthHistory) bool {
	m.lock.RLock()
	defer m.lock.RUnlock()
	checksum, exists := m.stored[key]
	return wanted == nil && !exists || wanted != nil && checksum == wanted.Checksum
}

func (m *Memory) isDamaged(key object.Key) bool {
	m.lock.RLock()
	defer m.lock.RUnlock()
	checksum, exists := m.stored[key]
	return exists && checksum == ""
}

// retryIfCancelled leaves a write to this replica's next term.
func (m *Memory) retryIfCancelled(ctx context.Context, key object.Key) {
	if ctx.Err() != nil {
		m.noteWrite(key, nil, ctx.Err())
	}
}

func (m *Memory) noteWrite(key object.Key, written *v1alpha1.HealthHistory, err error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	switch {
	case err != nil:
		m.outdate(key)
	case written == nil:
		delete(m.stored, key)
	default:
		m.stored[key] = written.Checksum
	}
}

// put writes a HealthHistory, or deletes it for nil. A namespace that is on its way out needs none.
func put(ctx context.Context, client *cluster.Client, key object.Key, wanted *v1alpha1.HealthHistory) error {
	if wanted == nil {
		return client.Remove(ctx, cluster.HealthHistories, key.Namespace, key.Name)
	}
	return client.Apply(ctx, cluster.HealthHistories, key.Namespace, key.Name, wanted)
}
