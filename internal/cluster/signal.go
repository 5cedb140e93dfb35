package cluster

import (
	"context"
	"time"
)

// Signal wakes one loop. Raising it never waits, and many raises may wake the loop once.
type Signal chan struct{}

// NewSignal returns a signal that is not raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise asks for another round.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Loop calls round now, whenever the signal is raised, and at the latest after the time that round
// returns, until ctx ends.
func (s Signal) Loop(ctx context.Context, round func() (again time.Duration)) {
	for ctx.Err() == nil {
		select {
		case <-time.After(round()):
		case <-s:
		case <-ctx.Done():
		}
	}
}

// Sleep returns after a time, or when ctx ends.
func Sleep(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
