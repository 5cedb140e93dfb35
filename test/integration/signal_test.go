package integration

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/test/harness"
)

// startPrometheus runs one that scrapes a target, and fires ShopDown for each series of shop_down that is 1.
func startPrometheus(t *testing.T, target string) (url string, stop func()) {
	t.Helper()
	program, err := harness.Tool(t.Context(), "prometheus", "prometheus")
	must(t, err)
	address, err := harness.FreeAddress()
	must(t, err)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "rules.yaml"),
		[]byte("groups: [{name: shop, rules: [{alert: ShopDown, expr: shop_down == 1, labels: {severity: critical}}]}]"), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "prometheus.yml"), fmt.Appendf(nil, `
global: {scrape_interval: 500ms, evaluation_interval: 200ms}
rule_files: [rules.yaml]
scrape_configs: [{job_name: shop, static_configs: [{targets: [%q]}]}]`, target), 0o600))
	cmd := exec.CommandContext(t.Context(), program, "--web.listen-address="+address)
	cmd.Dir = dir
	must(t, cmd.Start())
	stop = sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	t.Cleanup(stop)
	return "http://" + address, stop
}

// testAlerts applies the example itself, with the address of the test's own Prometheus.
func testAlerts(t *testing.T, namespace string, _ func()) {
	t.Helper()
	var down atomic.Int64
	down.Store(1)
	target := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, "shop_down{namespace=%q} %d\n", namespace, down.Load())
	}))
	defer target.Close()
	url, stop := startPrometheus(t, target.Listener.Addr().String())
	other := newNamespace(t, production)
	given(t, deployment(namespace, "shop", "shop:2"), deployment(namespace, "broken", "broken:1")+
		"status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, conditions: ["+
		condition("Progressing", "False", "ProgressDeadlineExceeded", "")+", "+condition("Available", "False", "MinimumReplicasUnavailable", "")+"]}")
	uid := kubectl(t, "get", "deployment/shop", "--namespace", namespace, "--output=jsonpath={.metadata.uid}")
	given(t, strings.Replace(deployment(namespace, "shop", "shop:1", "labels: {app: shop}", `annotations: {deployment.kubernetes.io/revision: "1"}`,
		"ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: shop, controller: true, uid: "+uid+"}]"), "Deployment", "ReplicaSet", 1))

	example, err := os.ReadFile(harness.Path("examples/alerts.yaml"))
	must(t, err)
	given(t, strings.NewReplacer("http://prometheus.monitoring:9090", url, "30s", "2s").Replace(string(example)))
	during(t, own("HealthSignal", "", "typo", `{interval: 1s, prometheus: {url: "`+url+`", query: "up{"}}`),
		own("HealthSignal", "", "locked", `{credentialsSecret: other, prometheus: {url: "`+url+`", query: up}}`))
	for _, team := range []string{namespace, other} {
		during(t, own("HealthGate", team, "alerts", "{match: {kinds: [{group: apps, kind: Deployment}]}, message: team gate of "+team+
			", requires: [{group: healthgate.dev, kind: HealthSignal, name: alerts}]}"))
	}
	must(t, cluster.AwaitReady(t.Context()))
	rollout := deployment(namespace, "shop", "shop:3")
	eventually(t, cluster.Client, rollout, denied, "ShopDown")
	expect(t, cluster.Client, deployment(namespace, "shop", "shop:1"), warned, "ShopDown")
	expect(t, cluster.Client, deployment(namespace, "broken", "broken:2"), warned, "ShopDown")
	expect(t, cluster.Client, deployment(other, "shop", "shop:3"), silent)
	awaitCondition(t, "HealthSignal", "", "typo", v1alpha1.ReasonPollFailed, "parse error")
	awaitCondition(t, "HealthSignal", "", "locked", v1alpha1.ReasonPollFailed, "not found")

	kubectl(t, "patch", "clusterhealthgate/alerts", "--type=merge", `--patch={"spec": {"actions": {"degraded": "Allow"}}}`)
	must(t, cluster.AwaitReady(t.Context()))
	expect(t, cluster.Client, rollout, denied, "ShopDown", "team gate of "+namespace)

	down.Store(0)
	await(t, func() error { return differs(cluster.Submit(t.Context(), rollout), silent) })
	stop()
	eventually(t, cluster.Client, deployment(namespace, "shop", "shop:4"), warned, "Unknown")
	await(t, func() error {
		if got := metric(t, webhook, `healthgate_signal_unknown{name="alerts"}`); got != 1 {
			return fmt.Errorf("healthgate_signal_unknown is %v", got)
		}
		return nil
	})
}

func TestASignalWithCredentialsThatHangs(t *testing.T) {
	const token = "s3cr3t-t0ken"
	var hangs atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm() // Until the body is read, a closed connection goes unnoticed.
		if hangs.Load() {
			<-r.Context().Done()
			return
		}
		w.WriteHeader(http.StatusBadRequest)
		_ = json.NewEncoder(w).Encode(map[string]string{"status": "error", "errorType": "bad_data", "error": "refused " + r.Header.Get("Authorization")})
	}))
	t.Cleanup(server.Close)
	secret := func(labels string) string {
		return "{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: " + harness.Namespace + ", labels: {" + labels + "}}, stringData: {token: " + token + "}}"
	}
	namespace := newNamespace(t, nil)
	during(t, secret(""), own("HealthSignal", "", "guarded", `{interval: 1s, credentialsSecret: login, prometheus: {url: "`+server.URL+`", query: up}}`),
		own("HealthGate", namespace, "guarded", "{match: {kinds: [{group: apps, kind: Deployment}]}, requires: [{group: healthgate.dev, kind: HealthSignal, name: guarded}]}"))
	awaitCondition(t, "HealthSignal", "", "guarded", v1alpha1.ReasonPollFailed, "is not labelled")
	given(t, secret(`healthgate.dev/credentials: "true"`))
	awaitCondition(t, "HealthSignal", "", "guarded", v1alpha1.ReasonPollFailed, "refused Bearer [redacted]")
	rollout := deployment(namespace, "shop", "shop:1")
	eventually(t, cluster.Client, rollout, warned, "Unknown")
	given(t, rollout)
	if shown := kubectl(t, "get", "healthsignals,events", "-n", namespace, "-o", "yaml") + webhook.Log(); strings.Contains(shown, token) {
		t.Error("the token is in a status, an Event or the log")
	}

	hangs.Store(true)
	awaitCondition(t, "HealthSignal", "", "guarded", v1alpha1.ReasonPollFailed, "did not answer in time")
	expect(t, cluster.Client, deployment(namespace, "shop", "shop:2"), warned, "Unknown")
}
