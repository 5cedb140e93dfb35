package wait

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

var errDown = errors.New("connection refused")

func TestUntil(t *testing.T) {
	for _, c := range []struct {
		name string
		// Each look finds the next of these, and the last for ever: "" is done, and "!" an error.
		looks []string
		want  error
		log   string
	}{
		{"a log gets only news", []string{"a", "a", "b", ""}, nil, "[0s] a\n[20s] b\n"},
		{"and a sign of life", []string{"a"}, ErrTimeout, "[0s] a\n[1m0s] a\n"},
		{"a first error ends the wait", []string{"!", ""}, errDown, ""},
		{"a later one is waited out", []string{"a", "!", ""}, nil, "[0s] a\n[10s] could not tell: connection refused\n"},
		{"unless it lasts", []string{"a", "a", "a", "a", "!"}, errDown, "[0s] a\n[40s] could not tell: connection refused\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var log strings.Builder
				looks := 0
				err := Until(t.Context(), screen.New(&log), Schedule{Timeout: 95 * time.Second, Interval: 10 * time.Second}, func(context.Context) ([]Pending, error) {
					found := c.looks[min(looks, len(c.looks)-1)]
					switch looks++; found {
					case "":
						return nil, nil
					case "!":
						return nil, errDown
					}
					return []Pending{{found, []screen.Span{screen.Plain(found)}}}, nil
				})
				if !errors.Is(err, c.want) || log.String() != c.log {
					t.Errorf("got %v and %q, want %v and %q", err, log.String(), c.want, c.log)
				}
			})
		})
	}
}

func TestSoakTimesAnObjectThatTellsNoTime(t *testing.T) {
	soak, start := Soak{For: 2 * time.Minute}, time.Now()
	for minute, status := range []health.Status{health.Healthy, health.Degraded, health.Healthy, health.Healthy, health.Healthy} {
		pending := soak.Pending(object.Key{Kind: "Widget"}, health.State{Status: status}, start.Add(time.Duration(minute)*time.Minute))
		if done := len(pending) == 0; done != (minute == 4) {
			t.Errorf("minute %d: got %v", minute, pending)
		}
	}
}
