package quota

import (
	"context"
	"sync"
)

// Turns lets each namespace do one thing at a time. Its zero value is ready.
type Turns struct {
	lock sync.Mutex
	// ends holds, for each turn that is under way, a channel that is closed when it ends.
	ends map[string]chan struct{}
}

// Take waits for a namespace's turn. Unless ctx ends first, the caller must call end.
func (t *Turns) Take(ctx context.Context, namespace string) (end func(), err error) {
	for {
		ended := t.try(namespace)
		if ended == nil {
			return func() { t.end(namespace) }, nil
		}
		select {
		case <-ended:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// try takes the turn and returns nil, or returns the end of the turn that is under way.
func (t *Turns) try(namespace string) <-chan struct{} {
	t.lock.Lock()
	defer t.lock.Unlock()
	if ended := t.ends[namespace]; ended != nil {
		return ended
	}
	if t.ends == nil {
		t.ends = map[string]chan struct{}{}
	}
	t.ends[namespace] = make(chan struct{})
	return nil
}

func (t *Turns) end(namespace string) {
	t.lock.Lock()
	defer t.lock.Unlock()
	close(t.ends[namespace])
	delete(t.ends, namespace)
}
