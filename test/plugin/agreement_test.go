package plugin

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/test/harness"
)

// edit is a change to the manifest at a position in testdata/workloads.yaml.
type edit struct {
	name     string
	position int
	old, new string
	want     string
}

const (
	deployment = iota
	statefulSet
	daemonSet
	cronJob
	autoscaler
	ownGateway
	httpRoute
)

var edits = []edit{
	{"a new image", deployment, "orders:1", "orders:2", "Deny"},
	{"a removed field", deployment, "  minReadySeconds: 5\n", "", "Deny"},
	{"a removed probe", deployment, "          readinessProbe: {httpGet: {port: 8080}}\n", "", "Deny"},
	{"a removed variable", deployment, "            - {name: EMPTY, value: \"\"}\n", "", "Deny"},
	{"a removed argument", deployment, "--verbose, ", "", "Deny"},
	{"a false that is not the default", deployment, "hostNetwork: false", "automountServiceAccountToken: false", "Deny"},
	{"a default written out", deployment, "hostNetwork: false", "dnsPolicy: ClusterFirst", "Allow"},
	{"a quantity spelled otherwise", deployment, "2048Mi", "2Gi", "Allow"},
	{"more replicas", deployment, "minReadySeconds: 5", "minReadySeconds: 5\n  replicas: 3", "Allow"},
	{"a new label", statefulSet, "  name: db\n", "  name: db\n  labels: {tier: data}\n", "Allow"},
	{"a dependency that is dropped", daemonSet, "  annotations: {healthgate.dev/depends-on: infra/gateway/edge}\nspec:", "spec:\n  minReadySeconds: 1", "Allow"},
	{"a new schedule", cronJob, "0 * * * *", "5 * * * *", "Deny"},
	{"a new limit, in an older version", autoscaler, "maxReplicas: 5", "maxReplicas: 6", "Deny"},
	{"a new port", ownGateway, "port: 80", "port: 8080", "Deny"},
	{"a field removed in a list", httpRoute, "      timeouts: {request: 10s}\n", "", "Deny"},
	{"a removed list", httpRoute, "  hostnames: [orders.example.com]\n", "", "Deny"},
	{"a shift of traffic", httpRoute, "weight: 9", "weight: 4", "Warn"},
	{"a move to a healthy parent", httpRoute, "name: edge, sectionName: https", "name: internal", "Warn"},
}

func workloads(t *testing.T) []string {
	t.Helper()
	text, err := os.ReadFile("testdata/workloads.yaml")
	must(t, err)
	return strings.Split(string(text), "---\n")
}

func (e edit) apply(t *testing.T) string {
	t.Helper()
	manifest := workloads(t)[e.position]
	if !strings.Contains(manifest, e.old) {
		t.Fatalf("the manifest lacks %q", e.old)
	}
	return strings.Replace(manifest, e.old, e.new, 1)
}

// webhookSays returns the decision, and all that kubectl printed.
func webhookSays(t *testing.T, user *harness.Client, manifest string, args ...string) (decision, text string) {
	t.Helper()
	answer := user.Kubectl(t.Context(), manifest, append(args, "--dry-run=server", "--validate=false", "-f", "-")...)
	switch {
	case strings.Contains(answer.Stderr, "denied the request"):
		return "Deny", answer.Stderr
	case answer.Err != nil:
		t.Fatal(answer.Err)
	case strings.Contains(answer.Stderr, "(gate "):
		return "Warn", answer.Stderr
	}
	return "Allow", answer.Stderr
}

func TestCheckAgreesWithTheWebhook(t *testing.T) {
	cluster, all := liveCluster(t), documents(workloads(t)...)
	unchanged := strings.TrimSpace(strings.Repeat("Allow ", len(workloads(t))))
	for namespace, tool := range map[string]struct{ first, later []string }{
		"client-side": {[]string{"apply"}, []string{"apply"}},
		"server-side": {[]string{"apply", "--server-side"}, []string{"apply", "--server-side"}},
		// Like Helm 3, these leave no record of the manifest.
		"plain": {[]string{"create"}, []string{"replace"}},
	} {
		t.Run(namespace, func(t *testing.T) {
			must(t, cluster.Apply(t.Context(), "---\n"+enforced(namespace)))
			must(t, exemptUser(t).Kubectl(t.Context(), all, append(tool.first, "--validate=false", "-n", namespace, "-f", "-")...).Err)
			as(t, cluster.Client, all, "check", "-n", namespace, "-f-", "-ojson").exits(0).decides(unchanged)

			// kubectl leaves managedFields out of what it prints.
			saved := cluster.Kubectl(t.Context(), "", "get", "-n", namespace, "-oyaml", "deploy,sts,ds,cj,hpa.v1.autoscaling,gtw,httproutes")
			must(t, saved.Err)
			files := state(t, saved.Stdout)
			offline(t, all, "check", files, "-n", namespace, "-f-", "-ojson").exits(0).decides(unchanged)

			for _, e := range edits {
				t.Run(e.name, func(t *testing.T) {
					manifest := e.apply(t)
					if got, text := webhookSays(t, cluster.Client, manifest, append(tool.later, "-n", namespace)...); got != e.want {
						t.Errorf("the webhook says %s, want %s: %s", got, e.want, text)
					}
					as(t, cluster.Client, manifest, "check", "-n", namespace, "-f-", "-ojson").decides(e.want)
					offline(t, manifest, "check", files, "-n", namespace, "-f-", "-ojson").decides(e.want)
				})
			}
		})
	}
}

func TestCheckSaysWhatTheWebhookSays(t *testing.T) {
	cluster := liveCluster(t)
	// The age may tick between the two answers.
	const problem = `: secret "edge-tls" not found; because Certificate infra/edge-tls is Degraded: issuance failed; because ClusterIssuer letsencrypt is `
	_, warning := webhookSays(t, cluster.Client, route("web", "edge"), "create", "-n", "staging")
	message := as(t, cluster.Client, route("web", "edge"), "check", "-n", "staging", "-f-", "-ojson").exits(0).decides("Warn").results()[0].Findings[0].Message
	if _, rest, found := strings.Cut(message, problem); !found || !strings.Contains(warning, problem+rest+"\n") {
		t.Errorf("the plugin says\n%s\nand the webhook\n%s", message, warning)
	}

	const badRule = `{"apiVersion": "healthgate.dev/v1alpha1", "kind": "HealthRule", "metadata": {"name": "bad"}, "spec": {"target": {"kind": "Pod"}, "health": {"lua": "return {"}}}`
	_, denial := webhookSays(t, cluster.Client, badRule, "create")
	message = as(t, cluster.Client, badRule, "check", "-f-", "-ojson").exits(1).results()[0].Findings[0].Message
	if !strings.Contains(denial, message) {
		t.Errorf("the plugin says\n%s\nand the webhook\n%s", message, denial)
	}
}

func TestCheckKeepsWhatOthersWrote(t *testing.T) {
	cluster, manifest := liveCluster(t), workloads(t)[deployment]
	for namespace, apply := range map[string][]string{"shared-1": {"apply"}, "shared-2": {"apply", "--server-side"}, "shared-3": {"create"}} {
		must(t, cluster.Apply(t.Context(), "---\n"+enforced(namespace)))
		for _, args := range [][]string{
			append(apply, "--validate=false", "-f-"),
			{"set", "env", "deploy/orders", "-c", "app", "DEBUG=1"},
			{"rollout", "restart", "deploy/orders"},
			{"patch", "deploy/orders", "-p", `{"spec": {"template": {"spec": {"priorityClassName": "high"}}}}`},
		} {
			must(t, exemptUser(t).Kubectl(t.Context(), manifest, append(args, "-n", namespace)...).Err)
		}
		as(t, cluster.Client, manifest, "check", "-n", namespace, "-f-", "-ojson").decides("Allow")
	}
}

func TestARollbackOnlyWarns(t *testing.T) {
	cluster, backup, first := liveCluster(t), exemptUser(t), workloads(t)[deployment]
	must(t, cluster.Apply(t.Context(), "---\n"+enforced("undo")))
	created := backup.Kubectl(t.Context(), first, "apply", "-n", "undo", "-f-", "-ojson")
	must(t, created.Err)

	// No controller runs, so the test writes the ReplicaSet.
	live, err := object.Parse(created.Stdout)
	must(t, err)
	must(t, backup.Apply(t.Context(), fmt.Sprintf(`{"apiVersion": "apps/v1", "kind": "ReplicaSet",
"metadata": {"namespace": "undo", "name": "orders-1", "labels": {"app": "orders"},
  "ownerReferences": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": "orders", "uid": %q, "controller": true}]},
"spec": {"selector": {"matchLabels": {"app": "orders"}}, "template": %s}}`, live.UID, live.Member("spec").Get("template").Raw)))
	must(t, backup.Kubectl(t.Context(), strings.Replace(first, "orders:1", "orders:2", 1), "apply", "-n", "undo", "-f-").Err)

	both(t, cluster.Client, "undo", first, "Warn")
	both(t, cluster.Client, "undo", strings.Replace(first, "orders:1", "orders:3", 1), "Deny")
	saved := cluster.Kubectl(t.Context(), "", "get", "-n", "undo", "-oyaml", "deploy,rs")
	must(t, saved.Err)
	offline(t, first, "check", state(t, saved.Stdout), "-n", "undo", "-f-").exits(0).prints("the change is a rollback")
}
