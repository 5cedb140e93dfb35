package integration

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func awaitDeleteWarning(t *testing.T, as *harness.Client, namespace, want string) {
	t.Helper()
	await(t, func() error {
		result := as.Kubectl(t.Context(), "", "delete", "gateway/edge", "-n", namespace, "--dry-run=server")
		if result.Err != nil || !strings.Contains(result.Stderr, want) {
			return fmt.Errorf("got %+v, want a pass that warns %q", result, want)
		}
		return nil
	})
}

func TestDeletingAGatewayInUseWarnsAndPasses(t *testing.T) {
	namespace := newNamespace(t, enforcing)
	given(t, gateway(namespace, "edge", true), route(namespace, "edge"))
	awaitDeleteWarning(t, cluster.Client, namespace, "is in use by 1 object: HTTPRoute "+namespace+"/web")

	stranger, err := cluster.User("gateway-owner")
	must(t, err)
	grant(t, "gateway-owner", namespace, "{apiGroups: [gateway.networking.k8s.io], resources: [gateways], verbs: [get, delete]}")
	awaitDeleteWarning(t, stranger, namespace, "is in use by 1 object\n")

	must(t, webhook.Stop())
	t.Cleanup(func() { must(t, webhook.Start(context.WithoutCancel(t.Context()))) })
	if cluster.Submit(t.Context(), route(namespace, "other")).Err == nil {
		t.Error("the webhook does not fail closed")
	}
	kubectl(t, "delete", "gateway/edge", "-n", namespace)
}

func TestUninstallingAGatewayWithItsRoutesIsSilent(t *testing.T) {
	namespace, chart := newNamespace(t, enforcing), t.TempDir()
	program, err := harness.Tool(t.Context(), "helm", "helm")
	must(t, err)
	helm := func(args ...string) string {
		result := harness.Run(cluster.Command(t.Context(), program, append(args, "-n", namespace)...))
		if result.Err != nil {
			t.Fatalf("%+v", result)
		}
		return result.Stderr
	}
	edge, _, _ := strings.Cut(gateway(namespace, "edge", true), "status:")
	must(t, os.Mkdir(filepath.Join(chart, "templates"), 0o700))
	must(t, os.WriteFile(filepath.Join(chart, "Chart.yaml"), []byte("{apiVersion: v2, name: shop, version: 1.0.0}"), 0o600))
	must(t, os.WriteFile(filepath.Join(chart, "templates", "all.yaml"), []byte(stream([]string{edge, route(namespace, "edge")})), 0o600))
	helm("install", "shop", chart)

	// Once a later route from outside the release is counted, the release's own is cached too.
	given(t, strings.Replace(route(namespace, "edge"), "name: web", "name: outsider", 1))
	awaitDeleteWarning(t, cluster.Client, namespace, "is in use by 1 object: HTTPRoute "+namespace+"/outsider")
	kubectl(t, "delete", "httproute/outsider", "-n", namespace)
	await(t, func() error {
		if result := cluster.Kubectl(t.Context(), "", "delete", "gateway/edge", "-n", namespace, "--dry-run=server"); result.Stderr != "" {
			return fmt.Errorf("got %+v, want silence", result)
		}
		return nil
	})
	if said := helm("uninstall", "shop"); strings.Contains(said, "in use") {
		t.Errorf("the uninstall warns: %s", said)
	}
}
