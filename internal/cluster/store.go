package cluster

import (
	"log/slog"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/healthgate/healthgate/pkg/object"
)

// followerStore is the Reflector's store. It keeps no object: it passes each to a Follower, and
// tracks whether that is synced. Any goroutine may call it.
type followerStore struct {
	follower Follower
	resource string
	done     <-chan struct{}

	lock sync.Mutex
	// syncedSince is zero while the follower is not synced, and cause then says why.
	syncedSince time.Time
	cause       error
	// stable says that the follower has stayed synced for stableWatch.
	stable bool
	// logged is the last cause in the log, so that retries do not repeat it.
	logged error
}

// deliver makes one call to the follower at a time, and none after Follow was told to stop.
func (s *followerStore) deliver(call func(Follower)) {
	s.lock.Lock()
	defer s.lock.Unlock()
	select {
	case <-s.done:
	default:
		call(s.follower)
	}
}

// setSynced is the only place where a follower becomes synced or stops being so.
func (s *followerStore) setSynced(err error) {
	s.deliver(func(follower Follower) {
		wasSynced := !s.syncedSince.IsZero()
		if wasSynced && time.Since(s.syncedSince) >= stableWatch {
			s.stable, s.logged = true, nil
		}
		s.cause = err
		if err != nil {
			s.syncedSince = time.Time{}
			s.log(err)
		} else if !wasSynced {
			s.syncedSince = time.Now()
		}
		follower.SetSynced(err)
	})
}

func (s *followerStore) log(err error) {
	if s.logged == nil || apierrors.ReasonForError(s.logged) != apierrors.ReasonForError(err) {
		s.logged = err
		slog.Warn("a watch is not synced", "resource", s.resource, "cause", err)
	}
}

func (s *followerStore) err() error {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.cause
}

// takeStable says whether a watch has been stable since the last call.
func (s *followerStore) takeStable() bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	stable := s.stable
	s.stable = false
	return stable
}

func (s *followerStore) put(obj *object.Object) {
	s.deliver(func(follower Follower) { follower.Put(obj) })
}

// Add implements cache.ReflectorStore.
func (s *followerStore) Add(item any) error {
	s.put(item.(*watchedObject).object)
	return nil
}

// Update implements cache.ReflectorStore.
func (s *followerStore) Update(item any) error { return s.Add(item) }

// Delete implements cache.ReflectorStore.
func (s *followerStore) Delete(item any) error {
	s.deliver(func(follower Follower) { follower.Delete(item.(*watchedObject).object) })
	return nil
}

// UpdateResourceVersion implements cache.ResourceVersionUpdater. It follows each event and bookmark.
func (s *followerStore) UpdateResourceVersion(resourceVersion string) {
	s.deliver(func(follower Follower) {
		if cache, isCache := follower.(Cache); isCache {
			cache.Reached(resourceVersion)
		}
	})
}

// Replace implements cache.ReflectorStore. The follower got the items while they were listed.
func (*followerStore) Replace([]any, string) error { return nil }

// Resync implements cache.ReflectorStore.
func (*followerStore) Resync() error { return nil }
