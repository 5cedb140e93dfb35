//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func TestUpgradeFromTheRelease(t *testing.T) {
	released := os.Getenv("E2E_RELEASED_DIR")
	if released == "" {
		t.Skip("the released image is loaded only into the throw-away cluster")
	}
	namespace := twoGateways(t)
	installExampleKinds(t)
	healthgate := &release{
		helm: helm4, chart: filepath.Join(released, "charts/healthgate"), image: os.Getenv("E2E_RELEASED_IMAGE"),
		values: []string{"webhook.failurePolicy=Fail"},
	}
	healthgate.install(t)
	examples := []string{"--namespace=" + namespace, "--filename=" + filepath.Join(released, "examples")}
	run := func(args ...string) string { return kubectl(t, append(args, examples...)...) }
	run("apply")
	t.Cleanup(func() { run("delete") })
	must(t, cluster.AwaitReady(t.Context()))
	const identityAndSpec = `--output=jsonpath={range .items[*]}{.metadata.name} {.metadata.uid} {.spec}{"\n"}{end}`
	stored := run("get", identityAndSpec)
	if !strings.Contains(stored, `"minHealthy":"80%"`) {
		t.Fatalf("the examples were not read back: %s", stored)
	}

	wantUnnoticed(t, namespace, func() {
		healthgate.chart, healthgate.image = harness.Path("charts/healthgate"), image
		healthgate.upgrade(t)
		for _, pod := range awaitPods(t, 2) {
			if got := pod.Spec.Containers[0].Image; got != image {
				t.Errorf("%s still runs %s", pod.Name, got)
			}
		}
		// Without the old leader's statuses, only the new version can call the examples Ready.
		awaitLeader(t)
		for _, name := range strings.Fields(run("get", "--output=name")) {
			if strings.Contains(name, ".healthgate.dev/") {
				kubectl(t, "patch", name, "--namespace="+namespace, "--subresource=status", "--type=merge", `--patch={"status": {"conditions": null}}`)
			}
		}
		must(t, cluster.AwaitReady(t.Context()))
	})

	if got := run("get", identityAndSpec); got != stored {
		t.Errorf("the examples have changed from\n%s\nto\n%s", stored, got)
	}
}

// installExampleKinds defines the kinds that the examples name, without which they are not Ready.
func installExampleKinds(t *testing.T) {
	t.Helper()
	for _, kind := range [][]any{{"postgresql.cnpg.io", "Cluster", "clusters"}, {"example.com", "Factory", "factories"}, {"example.com", "Widget", "widgets"}} {
		crd := fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[3]s.%[1]s}
spec:
  group: %[1]s
  names: {kind: %[2]s, plural: %[3]s}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`, kind...)
		must(t, cluster.Apply(t.Context(), crd))
		t.Cleanup(func() { must(t, cluster.Delete(context.WithoutCancel(t.Context()), crd)) })
	}
}
