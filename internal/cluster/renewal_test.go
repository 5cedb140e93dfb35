package cluster

import (
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/pkg/kinds"
)

// timelyWatch ends when it was asked to, unless it has stalled by then.
func timelyWatch(stalled *atomic.Bool) responder {
	return func(request *http.Request) (*http.Response, error) {
		length, _ := time.ParseDuration(request.URL.Query().Get("timeoutSeconds") + "s")
		body, writer := io.Pipe()
		go func() {
			Sleep(request.Context(), length)
			if stalled.Load() {
				<-request.Context().Done()
			}
			writer.CloseWithError(request.Context().Err())
		}()
		return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
	}
}

type busyCache struct{ notes }

func (*busyCache) TakeUsed() bool { return true }
func (*busyCache) Reached(string) {}

func TestAStallIsNoticedWithinSecondsAndEndsWithoutAList(t *testing.T) {
	namespaces := &kinds.Info{GroupKind: kinds.Namespace, Version: "v1", Plural: "namespaces"}
	for name, test := range map[string]struct {
		used   bool
		within time.Duration
	}{"a kind that is read": {true, 9 * time.Second}, "an idle replica": {false, 16 * time.Second}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var stalled atomic.Bool
				server, cache := &fakeServer{list: quickList, watch: timelyWatch(&stalled)}, &busyCache{}
				client, err := NewClient(&rest.Config{Host: "http://127.0.0.1", Transport: server})
				must(t, err)
				if test.used {
					go client.Follow(t.Context(), Collection{Kind: configMaps}, cache)
				} else {
					go client.Follow(t.Context(), Collection{Kind: configMaps}, &cache.notes)
					go client.Follow(t.Context(), Collection{Kind: namespaces}, &notes{})
				}
				time.Sleep(time.Minute + time.Millisecond)
				listsBefore, _ := server.requests()
				stalled.Store(true)
				time.Sleep(test.within)
				for range 100 {
					if _, err := cache.state(); !errors.Is(err, errStalled) {
						t.Fatalf("during the stall: got %v", err)
					}
					time.Sleep(300 * time.Millisecond)
				}
				stalled.Store(false)
				time.Sleep(8 * time.Second)
				lists, _ := server.requests()
				if _, err := cache.state(); err != nil || len(lists) != len(listsBefore) {
					t.Errorf("after the stall: got %v and %d more lists", err, len(lists)-len(listsBefore))
				}
			})
		})
	}
}
