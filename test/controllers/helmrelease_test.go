package controllers

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

const shopDatabase = `apiVersion: apps/v1
kind: Deployment
metadata: {name: db, namespace: shop}
spec:
  progressDeadlineSeconds: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: main, image: "db:%d"}]}
`

const shopGate = `apiVersion: healthgate.dev/v1alpha1
kind: HealthGate
metadata: {name: needs-db, namespace: shop}
spec:
  match: {kinds: [{group: apps, kind: Deployment}], objectSelector: {matchLabels: {app: api}}}
  requires: [{group: apps, kind: Deployment, name: db}]
`

const shopProbe = `apiVersion: apps/v1
kind: Deployment
metadata: {name: probe, namespace: shop, labels: {app: api}}
spec:
  selector: {matchLabels: {app: probe}}
  template: {metadata: {labels: {app: probe}}, spec: {containers: [{name: main, image: probe}]}}
`

// The interval is too long to be what retries the release.
const shopRelease = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop, namespace: shop}
spec: {interval: 1h, chartRef: {kind: HelmChart, name: shop}, values: {app: %d}}
`

func startHelmController(t *testing.T) {
	t.Helper()
	crds, err := os.ReadFile(fromFolder(t, "helm-controller-crds.yaml"))
	must(t, err)
	must(t, cluster.Apply(t.Context(), string(crds)))
	run(t, cluster.Client, fromFolder(t, "helm-controller"),
		"--metrics-addr="+loopback+":"+freePort(t), "--health-addr="+loopback+":"+freePort(t))
}

// serveShopChart stands in for source-controller.
func serveShopChart(t *testing.T) {
	t.Helper()
	helm, err := harness.Tool(t.Context(), "helm3", "helm")
	must(t, err)
	dir := t.TempDir()
	must(t, harness.Run(cluster.Command(t.Context(), helm, "package", "testdata/shop", "--destination="+dir)).Err)
	archive, err := os.ReadFile(filepath.Join(dir, "shop-1.0.0.tgz"))
	must(t, err)
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	apply(t, `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: shop, namespace: shop}
spec: {chart: shop, interval: 1h, sourceRef: {kind: HelmRepository, name: shop}}
status:
  observedGeneration: 1
  conditions: [{type: Ready, status: "True", reason: Succeeded, message: "", observedGeneration: 1, lastTransitionTime: "2025-01-01T00:00:00Z"}]
  artifact: {url: "%s/shop-1.0.0.tgz", path: shop-1.0.0.tgz, revision: 1.0.0, digest: "sha256:%x", lastUpdateTime: "2025-01-01T00:00:00Z"}
`, server.URL, sha256.Sum256(archive))
}

// startDatabasePod stands in for the kubelet.
func startDatabasePod(t *testing.T) {
	t.Helper()
	awaitField(t, "shop", "deployment/db", ".status.updatedReplicas", "1")
	pod := cluster.Kubectl(t.Context(), "", "get", "pods", "--namespace=shop", "--selector=app=db", "--output=name")
	must(t, pod.Err)
	must(t, cluster.Kubectl(t.Context(), "", "patch", strings.TrimSpace(pod.Stdout), "--namespace=shop", "--subresource=status",
		`--patch={"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}`).Err)
	awaitField(t, "shop", "deployment/db", ".status.availableReplicas", "1")
}

func TestHeldHelmReleaseResumes(t *testing.T) {
	startHelmController(t)
	startWorkloadControllers(t)
	apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}")
	serveShopChart(t)
	apply(t, shopDatabase, 1)
	startDatabasePod(t)
	apply(t, shopGate)
	must(t, cluster.AwaitReady(t.Context()))
	apply(t, shopRelease, 1)
	awaitField(t, "shop", "helmrelease/shop", readyStatus, "True")

	apply(t, shopDatabase, 2)
	awaitDenial(t, shopProbe, "Deployment shop/db is Degraded")
	apply(t, shopRelease, 2)
	must(t, harness.Await(t.Context(), func() error {
		got := cluster.Kubectl(t.Context(), "", "get", "helmrelease/shop", "--namespace=shop", "--output=jsonpath={.status.conditions}")
		if !strings.Contains(got.Stdout, "nothing of it has been applied") {
			return fmt.Errorf("the release is not held: %+v", got)
		}
		return nil
	}))
	const image = ".spec.template.spec.containers[0].image"
	must(t, errors.Join(checkField(t, "shop", "configmap/settings", ".data.app", "1"), checkField(t, "shop", "deployment/api", image, "api:1")))
	left := cluster.Kubectl(t.Context(), "", "get", "configmaps,secrets", "--namespace=shop", "--output=name")
	if left.Err != nil || strings.Contains(left.Stdout, "migrated") || strings.Contains(left.Stdout, "shop.v2") {
		t.Fatalf("the held release left %+v", left)
	}

	startDatabasePod(t)
	awaitField(t, "shop", "helmrelease/shop", readyStatus, "True")
	must(t, errors.Join(checkField(t, "shop", "deployment/api", image, "api:2"),
		checkField(t, "shop", "configmap/migrated", ".metadata.name", "migrated"),
		checkField(t, "shop", "helmrelease/shop", ".status.history[0].version", "2")))
}
