package cluster

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/test/harness"
)

func TestFollowingARealAPIServerAsPermissionsChange(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	server, err := harness.Start(ctx)
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	user, err := server.User("follower")
	must(t, err)
	client, err := NewClient(user.Config)
	must(t, err)

	grant := func(verbs string) {
		t.Helper()
		must(t, server.Apply(ctx, `
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: follower, namespace: default}
rules: [{apiGroups: [""], resources: [configmaps], verbs: [`+verbs+`]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: follower, namespace: default}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: follower}
subjects: [{kind: User, name: follower}]`))
	}
	configMap := func(name string) string {
		return "apiVersion: v1\nkind: ConfigMap\nmetadata: {namespace: default, name: " + name + "}"
	}
	follower := &notes{err: errNoReport}
	await := func(lastCalls string, synced bool) {
		t.Helper()
		must(t, harness.Await(ctx, func() error {
			// This stands in for FollowPermissions, which would take 20 seconds.
			client.renewals.Add(1)
			calls, err := follower.state()
			if !strings.HasSuffix(calls, lastCalls) || synced && err != nil || !synced && !apierrors.IsForbidden(err) {
				return fmt.Errorf("got %q and %s", calls, fmt.Sprint(err))
			}
			return nil
		}))
	}

	must(t, harness.Await(ctx, func() error { return server.Apply(ctx, configMap("a")) }))
	grant("list")
	go client.Follow(ctx, Collection{Kind: configMaps, Namespace: "default"}, follower)
	await("put a", false)

	grant("list, watch")
	await("reset, put a", true)
	must(t, server.Apply(ctx, configMap("b")))
	must(t, server.Delete(ctx, configMap("a")))
	await("put b, delete a", true)

	grant("get")
	await("delete a", false)
	must(t, server.Apply(ctx, configMap("c")))
	grant("list, watch")
	await("put c", true)
}

// withheldBody passes nothing on while stalled is set, as a stuck proxy does.
type withheldBody struct {
	io.ReadCloser
	stalled *atomic.Bool
	request *http.Request
}

func (b withheldBody) Read(buffer []byte) (int, error) {
	count, err := b.ReadCloser.Read(buffer)
	if b.stalled.Load() {
		<-b.request.Context().Done()
		return 0, b.request.Context().Err()
	}
	return count, err
}

func TestAStalledWatchOfARealAPIServerIsNotSyncedAndLosesNothing(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	server, err := harness.Start(ctx)
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	var stalled atomic.Bool
	config := rest.CopyConfig(server.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return responder(func(request *http.Request) (*http.Response, error) {
			response, err := next.RoundTrip(request)
			if err == nil {
				response.Body = withheldBody{response.Body, &stalled, request}
			}
			return response, err
		})
	})
	client, err := NewClient(config)
	must(t, err)
	cache := &busyCache{notes{err: errNoReport}}
	await := func(wantCalls string, want error) {
		t.Helper()
		must(t, harness.Await(ctx, func() error {
			if calls, err := cache.state(); calls != wantCalls || !errors.Is(err, want) {
				return fmt.Errorf("got %q and %s", calls, fmt.Sprint(err))
			}
			return nil
		}))
	}
	go client.Follow(ctx, Collection{Kind: configMaps, Namespace: "default"}, cache)
	await("reset", nil)

	stalled.Store(true)
	began := time.Now()
	must(t, harness.Await(ctx, func() error {
		return server.Apply(ctx, "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: a}}")
	}))
	await("reset", errStalled)
	t.Log("noticed after", time.Since(began))
	stalled.Store(false)
	await("reset, put a", nil)
}
