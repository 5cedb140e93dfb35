package chart

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

func TestOnAnAPIServer(t *testing.T) {
	cluster := startCluster(t)
	must(t, cluster.InstallCertManager(t.Context()))
	// The API server now warns of any pod or template that breaks the restricted profile.
	must(t, cluster.Apply(t.Context(), `
apiVersion: v1
kind: Namespace
metadata:
  name: `+harness.Namespace+`
  labels: {pod-security.kubernetes.io/warn: restricted}
`))

	for _, tool := range []string{"helm3", "helm"} {
		t.Run(tool+" installs the packaged chart", func(t *testing.T) { testPackage(t, cluster, tool) })
	}
	forEachVariant(t, func(t *testing.T, variant string, args ...string) {
		var warnings []string
		for _, object := range render(t, args...) {
			if strings.HasPrefix(object.GetAPIVersion(), "monitoring.coreos.com/") {
				continue // its CRDs are not at hand; see monitoring_test.go
			}
			answer := harness.Observe(t.Context(), func(ctx context.Context) error {
				return cluster.API.Create(ctx, object, client.DryRunAll, client.FieldValidation("Strict"))
			})
			must(t, answer.Err)
			warnings = append(warnings, answer.Warnings...)
		}
		// The profile forbids the host's network, which shows that it is being checked.
		if want := variant == "host-network"; (len(warnings) > 0) != want {
			t.Errorf("got warnings %q, want some: %t", warnings, want)
		}
	})
}

func testPackage(t *testing.T, cluster *harness.Cluster, tool string) {
	t.Helper()
	helm, err := harness.Tool(t.Context(), tool, "helm")
	must(t, err)
	dir := t.TempDir()
	must(t, harness.Run(exec.CommandContext(t.Context(), helm, "package", chartDir, "--version=1.2.3", "--app-version=v1.2.3", "--destination", dir)).Err)
	run := func(args ...string) string {
		cmd := cluster.Command(t.Context(), helm, append(args, "--namespace", harness.Namespace)...)
		cmd.Dir = dir
		result := harness.Run(cmd)
		must(t, result.Err)
		return result.Stdout
	}

	notes := run("install", harness.Name, filepath.Join(dir, "healthgate-1.2.3.tgz"), "--set=dashboard.enabled=true")
	if want := "kubectl delete validatingwebhookconfiguration healthgate\n"; !strings.Contains(notes, want) || strings.Contains(notes, "WARNING") {
		t.Errorf("the notes lack %q, or warn about the defaults:\n%s", want, notes)
	}
	got := cluster.Kubectl(t.Context(), "", "get", "--namespace", harness.Namespace, "deployment/healthgate", "clusterhealthgates/warn",
		"clusterhealthgates/enforce", "--output=jsonpath={..image}")
	if want := "localhost/healthgate:v1.2.3"; got.Err != nil || got.Stdout != want {
		t.Errorf("got %+v, want image %s", got, want)
	}
	run("uninstall", harness.Name)
}
