package cluster

import (
	"fmt"
	"sync"
	"time"
)

// readGroup shares reads among concurrent callers, without ever handing one a read that started
// before it asked: those who arrive during a read share the next.
type readGroup[K comparable, V any] struct {
	lock sync.Mutex
	// next has an entry while a read is under way, and a value once somebody waits for another.
	next map[K]*sharedRead[V]
}

// sharedRead holds the result of a read once done is closed.
type sharedRead[V any] struct {
	done  chan struct{}
	value V
	err   error
}

// join starts read, or queues it behind the read of the same key that is under way.
func (g *readGroup[K, V]) join(key K, read func() (V, error)) *sharedRead[V] {
	g.lock.Lock()
	defer g.lock.Unlock()
	waiting, underWay := g.next[key]
	if waiting != nil {
		return waiting
	}
	if g.next == nil {
		g.next = map[K]*sharedRead[V]{}
	}
	joined := &sharedRead[V]{done: make(chan struct{})}
	if underWay {
		g.next[key] = joined
	} else {
		g.next[key] = nil
		go g.runAll(key, joined, read)
	}
	return joined
}

// gather starts read after a pause, for all who ask meanwhile. Reads of one key may overlap. A group
// is used either through gather or through join.
func (g *readGroup[K, V]) gather(key K, pause time.Duration, read func() (V, error)) *sharedRead[V] {
	g.lock.Lock()
	defer g.lock.Unlock()
	if waiting := g.next[key]; waiting != nil {
		return waiting
	}
	if g.next == nil {
		g.next = map[K]*sharedRead[V]{}
	}
	gathered := &sharedRead[V]{done: make(chan struct{})}
	g.next[key] = gathered
	time.AfterFunc(pause, func() {
		g.lock.Lock()
		delete(g.next, key)
		g.lock.Unlock()
		gathered.run(read)
	})
	return gathered
}

// runAll runs the current read, and then each that was queued meanwhile.
func (g *readGroup[K, V]) runAll(key K, current *sharedRead[V], read func() (V, error)) {
	for current != nil {
		current.run(read)
		g.lock.Lock()
		current = g.next[key]
		if current == nil {
			delete(g.next, key)
		} else {
			g.next[key] = nil
		}
		g.lock.Unlock()
	}
}

func (r *sharedRead[V]) run(read func() (V, error)) {
	defer close(r.done)
	defer func() {
		if cause := recover(); cause != nil {
			r.err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	r.value, r.err = read()
}
