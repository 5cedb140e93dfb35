package integration

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/test/harness"
)

// An example's test gets a namespace labelled env=prod, into which apply puts the example.
var examples = map[string]func(t *testing.T, namespace string, apply func()){
	"freeze.yaml":   freezeExample,
	"database.yaml": testDatabase, "promotion.yaml": testPromotion, "node-quorum.yaml": testNodeQuorum,
	"canary.yaml": testCanary, "team-gate.yaml": testTeamGate, "custom-rule.yaml": testCustomRule,
	"alerts.yaml": testAlerts,
}

func TestExamples(t *testing.T) {
	files, err := filepath.Glob(harness.Path("examples/*.yaml"))
	if err != nil || len(files) != len(examples) {
		t.Fatalf("there are %d examples and %d tests: %v", len(files), len(examples), err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			namespace := newNamespace(t, production)
			content, err := os.ReadFile(file)
			must(t, err)
			placed := strings.Replace(string(content), "kind: HealthGate\nmetadata:\n", "kind: HealthGate\nmetadata:\n  namespace: "+namespace+"\n", 1)
			t.Cleanup(func() { must(t, cluster.Delete(context.WithoutCancel(t.Context()), placed)) })
			examples[filepath.Base(file)](t, namespace, func() { kubectl(t, "apply", "--namespace", namespace, "--filename", file) })
		})
	}
}

func testDatabase(t *testing.T, namespace string, apply func()) {
	t.Helper()
	apply()
	awaitCondition(t, "ClusterHealthGate", "", "orders-database", v1alpha1.ReasonKindNotInstalled, "Cluster.postgresql.cnpg.io")
	during(t, crd("postgresql.cnpg.io", "v1", "Cluster", "clusters"))
	must(t, cluster.AwaitReady(t.Context()))
	database := func(phase string) string {
		return custom("postgresql.cnpg.io/v1", "Cluster", namespace, "orders-db", "status: {phase: "+phase+"}")
	}
	orders := deployment(namespace, "orders", "orders:2", "labels: {app.kubernetes.io/part-of: orders}")
	given(t, database("Failing over"))
	eventually(t, cluster.Client, orders, denied, "orders-db is Degraded", "Failing over", "wiki.example.com")
	expect(t, cluster.Client, deployment(namespace, "other", "other:2"), silent)
	given(t, database("Cluster in healthy state"))
	expect(t, cluster.Client, orders, silent)
}

func testPromotion(t *testing.T, namespace string, apply func()) {
	t.Helper()
	apply()
	must(t, cluster.AwaitReady(t.Context()))
	expect(t, cluster.Client, deployment(namespace, "shop", "shop:2"), denied, "Deployment staging/shop is Missing")
	given(t, custom("v1", "Namespace", "", "staging"), deployment("staging", "shop", "shop:2")+
		"status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}")
	expect(t, cluster.Client, deployment(namespace, "shop", "shop:3"), denied, "does not run shop:3")
	expect(t, cluster.Client, deployment(namespace, "shop", "shop:2"), denied, "of the 30m required")

	kubectl(t, "patch", "clusterhealthgate/promotion", "--type=json", `--patch=[{"op": "replace", "path": "/spec/requires/0/healthyFor", "value": "1ms"}]`)
	expect(t, cluster.Client, deployment(namespace, "shop", "shop:2"), silent)
}

func testNodeQuorum(t *testing.T, namespace string, apply func()) {
	t.Helper()
	node := func(number int, ready string) string {
		return fmt.Sprintf("apiVersion: v1\nkind: Node\nmetadata: {name: web-%d, labels: {pool: web}}\nstatus: {conditions: [%s]}", number, condition("Ready", ready, "Kubelet", ""))
	}
	during(t, node(1, "True"), node(2, "True"), node(3, "True"), node(4, "Unknown"), node(5, "Unknown"))
	apply()
	must(t, cluster.AwaitReady(t.Context()))
	shop := deployment(namespace, "shop", "shop:2")
	expect(t, cluster.Client, shop, denied, "3 of 5 Node objects with pool=web are Healthy, short of the 4 (80%) required", "web-4")
	given(t, node(4, "True"))
	expect(t, cluster.Client, shop, silent)
}

func testCanary(t *testing.T, namespace string, apply func()) {
	t.Helper()
	split := func(canary int) string {
		return custom("gateway.networking.k8s.io/v1", "HTTPRoute", namespace, "web",
			fmt.Sprintf("spec: {rules: [{backendRefs: [{name: stable, port: 80, weight: %d}, {name: canary, port: 80, weight: %d}]}]}", 100-canary, canary))
	}
	endpoints := func(service string, ready bool) string {
		return fmt.Sprintf(`
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: %s, name: %[2]s, labels: {kubernetes.io/service-name: %[2]s}}
addressType: IPv4
endpoints: [{addresses: [192.0.2.1], conditions: {ready: %[3]t}}]`, namespace, service, ready)
	}
	for _, name := range []string{"stable", "canary"} {
		given(t, custom("v1", "Service", namespace, name, "spec: {clusterIP: None, selector: {app: web}}"), endpoints(name, true))
	}
	apply()
	must(t, cluster.AwaitReady(t.Context()))
	given(t, split(10), endpoints("canary", false))
	eventually(t, cluster.Client, split(50), denied, "Service "+namespace+"/canary")
	expect(t, cluster.Client, split(5), warned, "no more traffic")
	expect(t, cluster.Client, split(0), silent)
}

func testTeamGate(t *testing.T, namespace string, apply func()) {
	t.Helper()
	apply()
	must(t, cluster.AwaitReady(t.Context()))
	job := custom("batch/v1", "Job", namespace, "migrate-2", "spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: migrate}]}}}")
	api := deployment(namespace, "api", "api:2", "labels: {app: api}")
	expect(t, cluster.Client, api, denied, "Job "+namespace+"/migrate-2")
	given(t, job)
	expect(t, cluster.Client, api, denied, "Job "+namespace+"/migrate-2 is Progressing", "kubectl logs")
	expect(t, cluster.Client, deployment(newNamespace(t, production), "api", "api:2", "labels: {app: api}"), silent)
	given(t, job+`status: {succeeded: 1, startTime: "2026-01-01T00:00:00Z", completionTime: "2026-01-01T00:01:00Z", conditions: [`+
		condition("SuccessCriteriaMet", "True", "CompletionsReached", "")+", "+condition("Complete", "True", "CompletionsReached", "")+"]}")
	expect(t, cluster.Client, api, silent)
	expect(t, cluster.Client, deployment(namespace, "api", "api:3", "labels: {app: api}"), denied, "Job "+namespace+"/migrate-3")
}

func testCustomRule(t *testing.T, namespace string, apply func()) {
	t.Helper()
	during(t, crd("example.com", "v1", "Widget", "widgets"), crd("example.com", "v1", "Factory", "factories"))
	apply()
	awaitCondition(t, "HealthRule", "", "factories", v1alpha1.ReasonForbidden, "lacks the permission to list and watch factories.example.com")
	// No controller aggregates the example's role here, so it is bound directly.
	kubectl(t, "create", "clusterrolebinding", "factories", "--clusterrole=healthgate-factories", "--serviceaccount="+harness.Namespace+":"+harness.Name)
	must(t, cluster.AwaitReady(t.Context(), "Widget.example.com"))
	widget := custom("example.com/v1", "Widget", namespace, "w", "spec: {lines: [{factoryRef: {name: north}}]}")
	given(t, custom("example.com/v1", "Factory", namespace, "north", "status: {phase: Jammed}"))
	eventually(t, cluster.Client, widget, warned, "Factory "+namespace+"/north is Degraded", "a belt is jammed")
	given(t, custom("example.com/v1", "Factory", namespace, "north", "status: {phase: Running}"))
	eventually(t, cluster.Client, widget, silent)
}
