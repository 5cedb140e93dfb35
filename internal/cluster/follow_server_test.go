package cluster

import (
	"fmt"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/healthgate/healthgate/test/harness"
)

func TestFollowingARealAPIServerAsPermissionsChange(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	server, err := harness.Start(ctx)
	must(err)
	t.Cleanup(func() { must(server.Stop()) })
	user, err := server.User("follower")
	must(err)
	client, err := NewClient(user.Config)
	must(err)

	grant := func(verbs string) {
		t.Helper()
		must(server.Apply(ctx, `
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
		must(harness.Await(ctx, func() error {
			client.renewals.Add(1)
			calls, err := follower.state()
			if !strings.HasSuffix(calls, lastCalls) || synced && err != nil || !synced && !apierrors.IsForbidden(err) {
				return fmt.Errorf("got %q and %s", calls, fmt.Sprint(err))
			}
			return nil
		}))
	}

	must(harness.Await(ctx, func() error { return server.Apply(ctx, configMap("a")) }))
	grant("list")
	go client.Follow(ctx, Collection{Kind: configMaps, Namespace: "default"}, follower)
	await("put a", false)

	grant("list, watch")
	await("reset, put a", true)
	must(server.Apply(ctx, configMap("b")))
	must(server.Delete(ctx, configMap("a")))
	await("put b, delete a", true)

	grant("get")
	await("delete a", false)
	must(server.Apply(ctx, configMap("c")))
	grant("list, watch")
	await("put c", true)
}
