// Package wait repeats a look at the cluster until nothing is pending, and shows the progress.
package wait

import (
	"context"
	"errors"
	"time"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/plugin/screen"
)

// ErrTimeout says that something was still pending at the last look.
var ErrTimeout = errors.New("timed out")

// Pending is one thing that is waited for.
type Pending struct {
	// State changes when there is news, and not merely because time passes.
	State string
	Line  []screen.Span
}

// Look returns what is pending now.
type Look func(ctx context.Context) ([]Pending, error)

// Schedule says how long and how often to look. With no timeout, there is one look.
type Schedule struct{ Timeout, Interval time.Duration }

// Until returns nil once nothing is pending. An error at the first look ends the wait, since it is
// most likely a mistake; later ones are waited out.
func Until(ctx context.Context, s *screen.Screen, schedule Schedule, look Look) error {
	if schedule.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, schedule.Timeout)
		defer cancel()
	}
	pending, err := look(ctx)
	if err != nil || len(pending) == 0 {
		return err
	}
	progress := progress{screen: s, started: time.Now(), timeout: schedule.Timeout}
	defer s.Erase()
	for {
		progress.show(pending, err)
		if !sleep(ctx, schedule) {
			break
		}
		next, failure := look(ctx)
		if ctx.Err() != nil {
			// The look was cut short, so the one before it stands.
			break
		}
		pending, err = next, failure
		if err == nil && len(pending) == 0 {
			return nil
		}
	}
	if err != nil {
		return err
	}
	progress.keep(pending)
	return ErrTimeout
}

func sleep(ctx context.Context, schedule Schedule) (again bool) {
	if schedule.Timeout <= 0 {
		return false
	}
	cluster.Sleep(ctx, schedule.Interval)
	return ctx.Err() == nil
}
