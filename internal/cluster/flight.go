package cluster

import (
	"fmt"
	"sync"
)

// flights shares reads among concurrent callers, without ever handing one a read that started
// before it asked: those who arrive during a read share the next.
type flights[K comparable, V any] struct {
	lock sync.Mutex
	// next has an entry while a read is under way, and a value once somebody waits for another.
	next map[K]*flight[V]
}

type flight[V any] struct {
	done  chan struct{}
	value V
	err   error
}

// join returns a flight that will hold what read returns.
func (f *flights[K, V]) join(key K, read func() (V, error)) *flight[V] {
	f.lock.Lock()
	defer f.lock.Unlock()
	waiting, underWay := f.next[key]
	if waiting != nil {
		return waiting
	}
	if f.next == nil {
		f.next = map[K]*flight[V]{}
	}
	joined := &flight[V]{done: make(chan struct{})}
	if underWay {
		f.next[key] = joined
	} else {
		f.next[key] = nil
		go f.fly(key, joined, read)
	}
	return joined
}

func (f *flights[K, V]) fly(key K, current *flight[V], read func() (V, error)) {
	for current != nil {
		current.run(read)
		f.lock.Lock()
		if current = f.next[key]; current == nil {
			delete(f.next, key)
		} else {
			f.next[key] = nil
		}
		f.lock.Unlock()
	}
}

func (f *flight[V]) run(read func() (V, error)) {
	defer close(f.done)
	defer func() {
		if cause := recover(); cause != nil {
			f.err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	f.value, f.err = read()
}
