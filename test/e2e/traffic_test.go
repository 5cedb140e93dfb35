//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// Each of the two senders is held to these, so that the load ends by itself.
const (
	sendEvery   = 20 * time.Millisecond
	maxRequests = 10_000
)

// tally counts the answers to routes on the Gateways of twoGateways.
type tally struct {
	right int
	// wrong answers are verdicts; failed ones are calls that did not come back with one.
	wrong, failed []string
}

// send makes one dry run, which gets the real answer and leaves nothing to clean up.
func (c *tally) send(ctx context.Context, namespace, gateway string) {
	answer := cluster.Submit(ctx, route(namespace, "probe", gateway), client.DryRunAll)
	note := fmt.Sprintf("%s: route on Gateway %s: %+v", time.Now().Format("15:04:05.000"), gateway, answer)
	switch {
	case gateway == "good" && answer.Silent(), gateway == "bad" && answer.Denied():
		c.right++
	case answer.Err != nil && !answer.Denied():
		c.failed = append(c.failed, note)
	default:
		c.wrong = append(c.wrong, note)
	}
}

// underTraffic sends good and bad changes from before disrupt starts until after it ends.
func underTraffic(t *testing.T, namespace string, disrupt func()) (sum tally) {
	t.Helper()
	var (
		senders sync.WaitGroup
		tallies [2]tally
		stop    = make(chan struct{})
	)
	for i, gateway := range []string{"good", "bad"} {
		tallies[i].send(t.Context(), namespace, gateway)
		senders.Go(func() {
			tick := time.Tick(sendEvery)
			for range maxRequests {
				select {
				case <-tick:
					tallies[i].send(t.Context(), namespace, gateway)
				case <-stop:
					tallies[i].send(t.Context(), namespace, gateway)
					return
				}
			}
			t.Error("the traffic ran out before the disruption ended")
		})
	}
	defer func() {
		close(stop)
		senders.Wait()
		for _, part := range tallies {
			sum = tally{sum.right + part.right, append(sum.wrong, part.wrong...), append(sum.failed, part.failed...)}
		}
		t.Logf("%d right answers, %d wrong, %d failed calls", sum.right, len(sum.wrong), len(sum.failed))
	}()
	disrupt()
	return sum
}

func wantNone(t *testing.T, what string, notes []string) {
	t.Helper()
	for _, note := range notes[:min(len(notes), 5)] {
		t.Errorf("%s: %s", what, note)
	}
}

// wantUnnoticed fails if any request during disrupt gets an error or the wrong answer.
func wantUnnoticed(t *testing.T, namespace string, disrupt func()) {
	t.Helper()
	got := underTraffic(t, namespace, disrupt)
	wantNone(t, "wrong answer", got.wrong)
	wantNone(t, "failed call", got.failed)
}

// awaitDenial waits until the API server has taken up a change to what it sends to the webhook.
func awaitDenial(t *testing.T, manifest string) {
	t.Helper()
	must(t, harness.Await(t.Context(), func() error {
		if answer := cluster.Submit(t.Context(), manifest, client.DryRunAll); !answer.Denied() {
			return fmt.Errorf("not denied: %+v", answer)
		}
		return nil
	}))
}
