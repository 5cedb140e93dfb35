package cluster

import (
	"sync/atomic"
	"testing"
	"time"
)

func TestAReadIsSharedOnlyWithThoseWhoAskedBeforeItStarted(t *testing.T) {
	var group readGroup[string, int32]
	var reads atomic.Int32
	release := make(chan struct{})
	read := func() (int32, error) { <-release; return reads.Add(1), nil }
	joined := []*sharedRead[int32]{group.join("key", read), group.join("key", read), group.join("key", read)}
	close(release)
	for i, want := range []int32{1, 2, 2} {
		if got, err := await(t.Context(), joined[i], time.Time{}); got != want || err != nil {
			t.Errorf("caller %d got read %d, want %d: %v", i, got, want, err)
		}
	}
}

func TestAReadThatPanicsIsAnError(t *testing.T) {
	var group readGroup[string, int]
	if _, err := await(t.Context(), group.join("key", func() (int, error) { panic("a bug") }), time.Time{}); err == nil {
		t.Error("got no error")
	}
}
