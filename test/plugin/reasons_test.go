package plugin

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func TestReasonsFromFiles(t *testing.T) {
	program, err := harness.Plugin()
	if err != nil {
		t.Fatal(err)
	}
	for command, phrases := range map[string][]string{
		"explain certificate/web": {"Order shop/web-1-1", "Challenge shop/web-1-1-1 ← root cause", "wrong status code '404'"},
		"status": {
			"Deployment infra/keda is the controller, and has no ready pod", `root cause: Pod infra/keda-1 is Degraded: container "keda" is in CrashLoopBackOff, and exited with code 137: OOMKilled`,
			"APIService v1beta1.metrics.k8s.io is", `Service infra/policy is Missing, so the admission webhook "check.example.com"`,
		},
	} {
		args := append(strings.Fields(command), "--namespace=shop", "--state="+harness.Path("test/plugin/testdata/reasons.yaml"))
		got := harness.Run(exec.CommandContext(t.Context(), program, args...))
		for _, phrase := range phrases {
			if !strings.Contains(got.Stdout, phrase) {
				t.Errorf("%s does not say %q:\n%s%s", command, phrase, got.Stdout, got.Stderr)
			}
		}
	}
}
