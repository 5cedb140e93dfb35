package plugin

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// awaitDoctor repeats the examination until the webhook has caught up with the cluster.
func awaitDoctor(t *testing.T, code int, text string) (run output) {
	t.Helper()
	must(t, harness.Await(t.Context(), func() error {
		if run = as(t, liveCluster(t).Client, "", "doctor"); run.Code != code || !strings.Contains(run.Stdout, text) {
			return fmt.Errorf("exit code %d:\n%s%s", run.Code, run.Stdout, run.Stderr)
		}
		return nil
	}))
	return run
}

func TestDoctorPassesASoundInstallation(t *testing.T) {
	cluster := liveCluster(t)
	awaitDoctor(t, 0, "the API server calls healthgate").prints("OK  certificate  expires in", "OK  gates        2 of 2 Ready", "OK  permissions")
	as(t, cluster.Client, "", "doctor", "-n", harness.Namespace, "-ojson").exits(0).prints(`"outcome": "OK"`)
	as(t, tenant(t, "patient", true), "", "doctor", "-n", "prod").exits(2).prints("Unknown  webhook", "forbidden")
}

func TestDoctorPrintsTheRoleThatIsLacking(t *testing.T) {
	cluster := liveCluster(t)
	const gate = `apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata: {name: leases}
spec:
  match: {kinds: [{group: apps, kind: Deployment}], objectSelector: {matchLabels: {app: none}}}
  requires: [{group: storage.k8s.io, kind: CSIDriver, name: disk}, {kind: LimitRange, name: limits}]`
	must(t, cluster.Apply(t.Context(), gate))
	t.Cleanup(func() { must(t, cluster.Delete(context.WithoutCancel(t.Context()), gate)) })
	run := awaitDoctor(t, 1, "ClusterHealthGate leases is not Ready (Forbidden)").prints(`healthgate.dev/aggregate-to-reader: "true"`)

	// No controller aggregates roles here, so a binding stands in.
	_, role, _ := strings.Cut(run.Stdout, "\n\n")
	must(t, cluster.Apply(t.Context(), role))
	must(t, cluster.Kubectl(t.Context(), "", "create", "clusterrolebinding", "lacking",
		"--clusterrole=healthgate-read-csidrivers.storage.k8s.io", "--serviceaccount="+harness.Namespace+":"+harness.Name).Err)
	awaitDoctor(t, 0, "3 of 3 Ready")
}

func TestDoctorNoticesADeadWebhook(t *testing.T) {
	cluster := liveCluster(t)
	must(t, installation.webhook.Stop())
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		must(t, installation.webhook.Start(ctx))
		must(t, cluster.AwaitReady(ctx))
	})
	as(t, cluster.Client, "", "doctor").exits(1).prints("Failed  webhook", "nothing is being gated")
}

func TestWithoutHealthgate(t *testing.T) {
	bare, err := harness.Start(t.Context())
	must(t, err)
	t.Cleanup(func() { must(t, bare.Stop()) })
	must(t, bare.InstallGatewayAPI(t.Context()))
	must(t, bare.Apply(t.Context(), documents("apiVersion: v1\nkind: Namespace\nmetadata: {name: infra}", gateway("edge", 80)+accepted(false, "port in use"))))
	as(t, bare.Client, "", "doctor").exits(1).prints("healthgate is not installed")
	as(t, bare.Client, route("web", "edge"), "check", "-f-").exits(1).prints(`port in use (gate "default")`)
}
