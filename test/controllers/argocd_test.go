package controllers

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// argoRecipe is the policy in docs/releases.md, with shorter waits.
const argoRecipe = `{automated: {prune: true}, syncOptions: [PruneLast=true],
    retry: {limit: -1, refresh: true, backoff: {duration: 1s, factor: 2, maxDuration: 2s}}}`

func TestArgoCD(t *testing.T) {
	startArgoCD(t)
	startWorkloadControllers(t)
	// Argo CD prunes in the foreground, which only the garbage collector finishes.
	run(t, cluster.Client, fromConda(t, "node", "kube-controller-manager"), "--kubeconfig="+cluster.Kubeconfig,
		"--controllers=garbagecollector", "--leader-elect=false", "--secure-port=0")

	t.Run("defaults", func(t *testing.T) {
		t.Parallel()
		app := newArgoApp(t, "argo-defaults", "{automated: {prune: true}}")
		app.closeGate("config-1")
		app.awaitShipped(app.commit("api:2", "config-2"), "api:2", "config-2")

		// The Deployment also moves while the pruned ConfigMap is still being deleted.
		must(t, cluster.Kubectl(t.Context(), "", "patch", "configmap/config-2", "--namespace="+app.namespace,
			`--patch={"metadata": {"finalizers": ["example.test/hold"]}}`).Err)
		renamed := app.commit("api:3", "config-3")
		awaitField(t, app.namespace, "deployment/api", ".spec.template.spec.containers[0].image", "api:3")
		must(t, cluster.Kubectl(t.Context(), "", "patch", "configmap/config-2", "--namespace="+app.namespace,
			"--type=merge", `--patch={"metadata": {"finalizers": null}}`).Err)
		app.awaitShipped(renamed, "api:3", "config-3")

		// The gate was closed all along.
		app.awaitHeld(app.commit("api:4", "config-3"), "api:3", "config-3")
	})

	t.Run("recipe", func(t *testing.T) {
		t.Parallel()
		app := newArgoApp(t, "argo-recipe", argoRecipe)
		app.awaitShipped(app.commit("api:2", "config-2"), "api:2", "config-2")
		app.closeGate("config-2")
		app.awaitHeld(app.commit("api:3", "config-3"), "api:2", "config-2")

		// Both commits go, so that the revert has to change the live Deployment.
		app.git("revert", "--no-commit", "HEAD", "HEAD~")
		app.git("commit", "--message=Revert to api:1")
		app.awaitShipped(app.head(), "api:1", "config-1")

		app.awaitHeld(app.commit("api:4", "config-4"), "api:1", "config-1")
		newest := app.commit("api:5", "config-5")
		app.awaitHeld(newest, "api:1", "config-1")
		app.setDatabase("db:2")
		app.awaitShipped(newest, "api:5", "config-5")
	})
}

// closeGate breaks the database, and waits until a new image is denied.
func (a argoApp) closeGate(configMap string) {
	a.t.Helper()
	a.setDatabase("broken")
	must(a.t, harness.Await(a.t.Context(), func() error {
		answer := cluster.Submit(a.t.Context(), a.deployment("api:probe", configMap), client.DryRunAll, client.ForceOwnership)
		if !answer.Denied() {
			return fmt.Errorf("got %+v, want a denial", answer)
		}
		return nil
	}))
}

// awaitShipped waits until a revision is synced and Healthy, and every other ConfigMap is pruned.
func (a argoApp) awaitShipped(revision, image, configMap string) {
	a.t.Helper()
	awaitField(a.t, "argocd", "application/"+a.namespace,
		".status.operationState.syncResult.revision} {.status.operationState.phase} {.status.sync.status} {.status.health.status",
		revision+" Succeeded Synced Healthy")
	a.expectRunning(image, configMap)
	awaitField(a.t, a.namespace, "configmaps", ".items[*].metadata.name", configMap)
}

// awaitHeld waits until the gate has denied a revision, and checks what still runs.
func (a argoApp) awaitHeld(revision, image, configMap string) {
	a.t.Helper()
	must(a.t, harness.Await(a.t.Context(), func() error {
		got := cluster.Kubectl(a.t.Context(), "", "get", "application", a.namespace, "--namespace=argocd",
			"--output=jsonpath={.status.operationState.syncResult.revision} {.status.operationState.syncResult.resources[*].message}")
		if !strings.HasPrefix(got.Stdout, revision) || !strings.Contains(got.Stdout, "denied the request") || !strings.Contains(got.Stdout, a.namespace+"/db") {
			return fmt.Errorf("got %q, want a denial of %s that names the database %s", got.Stdout, revision, got.Stderr)
		}
		return nil
	}))
	a.expectRunning(image, configMap)
}

func (a argoApp) expectRunning(image, configMap string) {
	a.t.Helper()
	const container = ".spec.template.spec.containers[0]"
	must(a.t, checkField(a.t, a.namespace, "deployment/api", container+".image", image))
	must(a.t, checkField(a.t, a.namespace, "deployment/api", container+".envFrom[0].configMapRef.name", configMap))
	must(a.t, checkField(a.t, a.namespace, "configmap/"+configMap, ".metadata.name", configMap))
}
