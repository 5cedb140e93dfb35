package harness_test

import (
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// Other tests lean on these properties, and would pass for the wrong reason without them.
func TestCluster(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	cluster, err := harness.Start(ctx)
	must(err)
	t.Cleanup(func() { must(cluster.Stop()) })

	const class = `
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: edge}
spec: {controllerName: example.com/edge}
status:
  conditions: [{type: Accepted, status: "False", reason: Broken, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]
`
	must(cluster.InstallGatewayAPI(ctx))
	must(cluster.Apply(ctx, class))
	tenant, err := cluster.User("tenant")
	must(err)

	must(cluster.StopAPIServer())
	must(cluster.StartAPIServer(ctx))

	if got := cluster.Kubectl(ctx, "", "get", "gatewayclass/edge", "-o=jsonpath={..reason}"); got.Stdout != "Broken" {
		t.Errorf("the status after a restart: got %+v, want Broken", got)
	}
	if got := tenant.Submit(ctx, class); got.Denied() || got.Err == nil || !strings.Contains(got.Err.Error(), `User "tenant" cannot`) {
		t.Errorf("a user without permissions: got %+v, want a refusal by RBAC", got)
	}
	const oddFinalizer = "---\n{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: odd, finalizers: [odd]}, spec: {controllerName: example.com/edge}}"
	if got := cluster.Submit(ctx, oddFinalizer); got.Err != nil || len(got.Warnings) != 1 {
		t.Errorf("a write that the API server warns of: got %+v, want one warning", got)
	}
}
