package controllers

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// install makes a first install of the chart testdata/site, and returns what Helm printed.
func install(t *testing.T, tool, namespace string, values ...string) string {
	t.Helper()
	enforce(t, namespace)
	helm, err := harness.Tool(t.Context(), tool, "helm")
	must(t, err)
	result := harness.Run(cluster.Command(t.Context(), helm, "install", "site", "testdata/site", "--namespace="+namespace, "--set="+strings.Join(values, ",")))
	must(t, result.Err)
	return result.Stdout + result.Stderr
}

func installSilently(t *testing.T, tool, namespace string, p ports) {
	t.Helper()
	if output := install(t, tool, namespace, "port="+p.https); strings.Contains(strings.ToLower(output), "warning") {
		t.Errorf("%s in %s:\n%s", tool, namespace, output)
	}
}

// anotherRoute relies on all that the chart installs.
func anotherRoute(namespace string) string {
	return fmt.Sprintf(`apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: another, namespace: %s}
spec: {parentRefs: [{name: edge}], rules: [{backendRefs: [{name: web, port: 80}]}]}
`, namespace)
}

func TestInstallBeforeCertManagerActs(t *testing.T) {
	p := startTraefik(t)
	startWorkloadControllers(t)
	for _, tool := range []string{"helm", "helm3"} {
		installSilently(t, tool, tool, p)
		// Silence means something only if this Helm prints warnings.
		if output := install(t, tool, tool+"-typo", "port="+p.https, "backend=typo"); !strings.Contains(strings.ToLower(output), "warning") {
			t.Errorf("%s does not warn of a missing Service:\n%s", tool, output)
		}
	}
	awaitField(t, "helm", "gateway/edge", listenerStatus("https", "ResolvedRefs"), "False")
	awaitField(t, "helm", "deployment/web", ".status.replicas", "1")
	expectSilence(t, anotherRoute("helm"), client.DryRunAll)
	newRecorder(t, "install").add("a first install is silent before there is a Certificate", anotherRoute("helm"), "{decision: Allow}")
}

func TestFirstInstalls(t *testing.T) {
	startCertManager(t)
	p := startTraefik(t)
	startWorkloadControllers(t)
	probes := 0
	for i := range 20 {
		namespace := fmt.Sprint("site-", i)
		installSilently(t, []string{"helm", "helm3"}[i%2], namespace, p)
		// Helm may be quicker than the controllers, so more routes meet the states that follow.
		must(t, harness.Await(t.Context(), func() error {
			probes++
			expectSilence(t, anotherRoute(namespace), client.DryRunAll)
			return checkField(t, namespace, "gateway/edge", listenerStatus("https", "Programmed"), "True")
		}))
		awaitField(t, namespace, "deployment/web", ".status.replicas", "1")
		expectSilence(t, anotherRoute(namespace), client.DryRunAll)
	}
	t.Logf("%d more routes were tried while certificates were issued", probes)
	newRecorder(t, "issued").add("a first install is silent once its certificate is issued", anotherRoute("site-19"), "{decision: Allow}")
}
