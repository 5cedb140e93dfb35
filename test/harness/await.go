package harness

import (
	"context"
	"fmt"
	"time"
)

// patience is generous because it only bounds a failure, and machines that run tests are busy.
const patience = 90 * time.Second

// Await calls check until it returns nil. If that takes too long, it returns check's last error.
func Await(ctx context.Context, check func() error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, 250*time.Millisecond) {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("gave up waiting: %w", err)
		case <-time.After(pause):
		}
	}
}
