package cluster

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

var (
	configMaps  = &kinds.Info{GroupKind: schema.GroupKind{Kind: "ConfigMap"}, Version: "v1", Plural: "configmaps", Namespaced: true}
	errNoReport = errors.New("nothing was reported")
)

// notes is a Follower that notes its calls.
type notes struct {
	lock  sync.Mutex
	calls []string
	err   error
	// delay is how long each Put takes.
	delay time.Duration
}

func (n *notes) note(call string) {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.calls = append(n.calls, call)
}

func (n *notes) Reset()                    { n.note("reset") }
func (n *notes) Delete(obj *object.Object) { n.note("delete " + obj.Name) }

func (n *notes) Put(obj *object.Object) {
	time.Sleep(n.delay)
	n.note("put " + obj.Name)
}

func (n *notes) SetSynced(err error) {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.err = err
}

func (n *notes) state() (calls string, err error) {
	n.lock.Lock()
	defer n.lock.Unlock()
	return strings.Join(n.calls, ", "), n.err
}

type responder func(*http.Request) (*http.Response, error)

// fakeServer answers in memory, so that tests can run on a fake clock.
type fakeServer struct {
	list, watch responder

	lock sync.Mutex
	// lists and watches hold the resource version of each request.
	lists, watches []string
}

func (s *fakeServer) RoundTrip(request *http.Request) (*http.Response, error) {
	s.lock.Lock()
	requests, answer := &s.lists, s.list
	if request.URL.Query().Has("watch") {
		requests, answer = &s.watches, s.watch
	}
	*requests = append(*requests, request.URL.Query().Get("resourceVersion"))
	s.lock.Unlock()
	return answer(request)
}

func (s *fakeServer) requests() (lists, watches []string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.lists), slices.Clone(s.watches)
}

func (s *fakeServer) setWatch(answer responder) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.watch = answer
}

func (s *fakeServer) follow(t *testing.T, follower *notes) {
	t.Helper()
	client, err := NewClient(&rest.Config{Host: "http://127.0.0.1", Transport: s})
	if err != nil {
		t.Fatal(err)
	}
	follower.err = errNoReport
	go client.Follow(t.Context(), Collection{Kind: configMaps}, follower)
	synctest.Wait()
}

// respond sends text after a delay, and then keeps the response open for a time.
func respond(code int, delay time.Duration, text string, open time.Duration) responder {
	return func(request *http.Request) (*http.Response, error) {
		Sleep(request.Context(), delay)
		body, writer := io.Pipe()
		go func() {
			_, _ = io.WriteString(writer, text)
			Sleep(request.Context(), open)
			writer.CloseWithError(request.Context().Err())
		}()
		return &http.Response{StatusCode: code, Header: http.Header{"Content-Type": {"application/json"}}, Body: body}, nil
	}
}

func item(name string, version int) string {
	return fmt.Sprintf(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":%q,"resourceVersion":"%d"}}`, name, version)
}

func event(kind, object string) string { return `{"type":"` + kind + `","object":` + object + "}\n" }

func failure(code int, reason string) string {
	return fmt.Sprintf(`{"apiVersion":"v1","kind":"Status","status":"Failure","code":%d,"reason":%q,"message":%[2]q}`, code, reason)
}

var (
	listStart  = `{"metadata":{"resourceVersion":"1"},"items":[` + item("a", 1)
	quickList  = respond(http.StatusOK, 0, listStart+"]}", 0)
	slowList   = respond(http.StatusOK, 5*time.Second, listStart+"]}", 0)
	quietWatch = respond(http.StatusOK, 0, "", 30*time.Second)
)

func TestItemsArePassedOnBeforeTheListEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, follower := &fakeServer{list: respond(http.StatusOK, 0, listStart+",", time.Hour)}, &notes{}
		server.follow(t, follower)
		if calls, err := follower.state(); calls != "reset, put a" || !errors.Is(err, errNoReport) {
			t.Errorf("got %q and %v", calls, err)
		}
	})
}

func TestAWatchIsRenewedFromItsLastVersionWithoutAList(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := event("ADDED", item("b", 2)) + event("MODIFIED", item("b", 3)) + event("DELETED", item("a", 4)) + event("BOOKMARK", item("", 9))
		server, follower := &fakeServer{list: quickList, watch: respond(http.StatusOK, 0, events, 30*time.Second)}, &notes{}
		server.follow(t, follower)
		server.setWatch(quietWatch)
		time.Sleep(70 * time.Second)
		if calls, err := follower.state(); calls != "reset, put a, put b, put b, delete a" || err != nil {
			t.Errorf("got %q and %v", calls, err)
		}
		if lists, watches := server.requests(); !slices.Equal(lists, []string{"0"}) || !slices.Equal(watches, []string{"1", "9", "9"}) {
			t.Errorf("listed at %q and watched from %q", lists, watches)
		}
	})
}

func TestABrokenWatchIsReportedAndHeals(t *testing.T) {
	refused := func(*http.Request) (*http.Response, error) {
		return nil, &url.Error{Op: "Get", Err: syscall.ECONNREFUSED}
	}
	for name, test := range map[string]struct {
		watch responder
		cause string
		lists int
	}{
		"expired":            {respond(http.StatusOK, 0, event("ERROR", failure(410, "Expired")), time.Hour), "Expired", 2},
		"throttled":          {respond(http.StatusTooManyRequests, 0, failure(429, "TooManyRequests"), 0), "TooManyRequests", 1},
		"throttled midway":   {respond(http.StatusOK, 0, event("ERROR", failure(429, "TooManyRequests")), time.Hour), "TooManyRequests", 1},
		"forbidden":          {respond(http.StatusForbidden, 0, failure(403, "Forbidden"), 0), "Forbidden", 2},
		"connection refused": {refused, "connection refused", 1},
		"not JSON":           {respond(http.StatusOK, 0, "<html>", time.Hour), "invalid character", 2},
		"closed at once":     {respond(http.StatusOK, 0, "", 0), errWatchEnded.Error(), 2},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				server, follower := &fakeServer{list: quickList, watch: test.watch}, &notes{}
				server.follow(t, follower)
				if _, err := follower.state(); !strings.Contains(fmt.Sprint(err), test.cause) {
					t.Errorf("the cause is %v, want %s", err, test.cause)
				}
				server.setWatch(quietWatch)
				time.Sleep(time.Second)
				lists, _ := server.requests()
				if _, err := follower.state(); err != nil || len(lists) != test.lists {
					t.Errorf("got %v after %d lists, want to be synced after %d", err, len(lists), test.lists)
				}
			})
		})
	}
}

func TestASlowFollowerHasNotStalled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := strings.Repeat(event("MODIFIED", item("a", 2)), 1000)
		server := &fakeServer{list: respond(http.StatusOK, 0, `{"items":[]}`, 0), watch: respond(http.StatusOK, 0, events, time.Hour)}
		follower := &notes{delay: 2 * time.Minute}
		t.Cleanup(func() { time.Sleep(follower.delay) })
		server.follow(t, follower)
		time.Sleep(5 * time.Minute)
		if calls, err := follower.state(); calls != "reset, put a, put a" || err != nil {
			t.Errorf("a slow follower: got %q and %v", calls, err)
		}
	})
}

func TestFailuresDoNotCauseEndlessLists(t *testing.T) {
	// At the longest pause, an hour holds 30 attempts. Reaching that pause takes 11.
	const backedOff = 41
	for name, test := range map[string]struct {
		server   *fakeServer
		maxLists int
	}{
		"the watch is forbidden":   {&fakeServer{list: slowList, watch: respond(403, 0, failure(403, "Forbidden"), 0)}, 1},
		"the kind has no watch":    {&fakeServer{list: slowList, watch: respond(405, 0, failure(405, "MethodNotAllowed"), 0)}, 1},
		"the watch fails":          {&fakeServer{list: slowList, watch: respond(500, 0, failure(500, "InternalError"), 0)}, backedOff},
		"the watch fails slowly":   {&fakeServer{list: quickList, watch: respond(504, 20*time.Second, failure(504, "Timeout"), 0)}, backedOff},
		"the watch expires":        {&fakeServer{list: slowList, watch: respond(200, 0, event("ERROR", failure(410, "Expired")), 0)}, backedOff},
		"the list fails slowly":    {&fakeServer{list: respond(500, 20*time.Second, failure(500, "InternalError"), 0)}, backedOff},
		"the list breaks off late": {&fakeServer{list: respond(200, 0, listStart, 5*time.Second)}, backedOff},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				follower := &notes{}
				test.server.follow(t, follower)
				time.Sleep(time.Hour)
				lists, _ := test.server.requests()
				if _, err := follower.state(); err == nil || errors.Is(err, errNoReport) || len(lists) > test.maxLists {
					t.Errorf("got %v after %d lists, want a cause and at most %d", err, len(lists), test.maxLists)
				}
			})
		})
	}
}

func TestAStableWatchResetsTheBackoff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := respond(http.StatusInternalServerError, 0, failure(500, "InternalError"), 0)
		server, follower := &fakeServer{list: quickList, watch: broken}, &notes{}
		server.follow(t, follower)
		time.Sleep(time.Hour)
		server.setWatch(quietWatch)
		time.Sleep(5 * time.Minute)
		server.setWatch(broken)
		before, _ := server.requests()
		time.Sleep(35 * time.Second)
		after, _ := server.requests()
		if _, err := follower.state(); !apierrors.IsInternalError(err) || len(after) < len(before)+3 {
			t.Errorf("got %v and %d more lists, want quick retries", err, len(after)-len(before))
		}
	})
}
