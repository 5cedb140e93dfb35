package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// shopChart has a migration hook, a ConfigMap, an app, and the database that the app requires.
const shopChart = `
apiVersion: v1
kind: ConfigMap
metadata: {name: "migrated-{{ .Release.Revision }}", annotations: {helm.sh/hook: pre-upgrade}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {app: "{{ .Values.app }}"}
{{- range $name, $image := dict "api" .Values.app "db" .Values.db }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ $name }}, labels: {app: {{ $name }}}}
spec:
  selector: {matchLabels: {app: {{ $name }}}}
  template:
    metadata: {labels: {app: {{ $name }}, revision: "{{ $.Release.Revision }}"}}
    spec: {containers: [{name: main, image: "{{ $name }}:{{ $image }}", envFrom: [{configMapRef: {name: settings}}]}]}
{{- end }}
`

func TestHelmReleasesAreJudgedWhole(t *testing.T) {
	for _, tool := range []string{"helm3", "helm"} {
		t.Run(tool, func(t *testing.T) { testHelm(t, tool) })
	}
}

func testHelm(t *testing.T, tool string) {
	t.Helper()
	namespace, chart := newNamespace(t, nil), t.TempDir()
	program, err := harness.Tool(t.Context(), tool, "helm")
	must(t, err)
	must(t, os.Mkdir(filepath.Join(chart, "templates"), 0o700))
	must(t, os.WriteFile(filepath.Join(chart, "Chart.yaml"), []byte("{apiVersion: v2, name: shop, version: 1.0.0}"), 0o600))
	must(t, os.WriteFile(filepath.Join(chart, "templates", "all.yaml"), []byte(shopChart), 0o600))
	helm := func(args ...string) harness.Result {
		return harness.Run(cluster.Command(t.Context(), program, append(args, "-n", namespace)...))
	}
	upgrade := func(app, db int) harness.Result {
		return helm("upgrade", "--install", "shop", chart, "--set", fmt.Sprintf("app=%d,db=%d", app, db))
	}
	passes := func(what string, result harness.Result, says string) {
		t.Helper()
		if result.Err != nil || !strings.Contains(result.Stderr, says) || says == "" && result.Stderr != "" {
			t.Fatalf("%s: %+v", what, result)
		}
	}
	failDatabase := func() {
		generation := kubectl(t, "get", "deployment/db", "-n", namespace, "-o", "jsonpath={.metadata.generation}")
		kubectl(t, "patch", "deployment/db", "-n", namespace, "--subresource=status", "--type=merge", "-p", `{"status": {"observedGeneration": `+generation+
			`, "replicas": 1, "unavailableReplicas": 1, "conditions": [{"type": "Progressing", "status": "False", "reason": "ProgressDeadlineExceeded"}]}}`)
		eventually(t, cluster.Client, deployment(namespace, "probe", "probe:1", "labels: {app: api}"), denied, "db")
	}
	during(t, own("HealthGate", namespace, "needs-db", `{match: {kinds: [{group: apps, kind: Deployment}], objectSelector: {matchLabels: {app: api}}},
  requires: [{group: apps, kind: Deployment, name: db}]}`))
	must(t, cluster.AwaitReady(t.Context()))

	passes("a first install", upgrade(1, 1), "")
	failDatabase()
	held := upgrade(2, 1)
	if held.Err == nil || !strings.Contains(held.Stderr, "nothing of it has been applied") || !strings.Contains(held.Stderr, "Deployment "+namespace+"/db is Degraded") {
		t.Fatalf("the upgrade is not held: %+v", held)
	}
	left := kubectl(t, "get", "configmaps,secrets", "-n", namespace, "-o", "jsonpath={range .items[*]}{.metadata.name}={.data.app} {end}")
	if strings.Contains(left, "migrated") || strings.Contains(left, "shop.v2") || !strings.Contains(left, "settings=1") {
		t.Fatalf("the held upgrade left %q", left)
	}

	// Helm writes the app before the database, so only the pass lets the app through.
	passes("a release with the repair", upgrade(2, 2), "admitted as a whole")
	failDatabase()
	if again := upgrade(3, 2); again.Err == nil {
		t.Fatalf("the pass outlives its release: %+v", again)
	}
	expect(t, cluster.Client, deployment(namespace, "probe", "api:2", "labels: {app: api}"), denied)
	kubectl(t, "delete", "deployment/api", "-n", namespace)
	passes("a rollback", helm("rollback", "shop", "1"), "does not deny")
}

func TestACorruptReleasePassesWithAWarning(t *testing.T) {
	secret := "{apiVersion: v1, kind: Secret, type: helm.sh/release.v1, stringData: {release: nonsense}, metadata: {name: broken, namespace: " +
		newNamespace(t, enforcing) + ", labels: {owner: helm, status: pending-install}}}"
	expect(t, cluster.Client, secret, warned, "did not judge this Helm release")
}
