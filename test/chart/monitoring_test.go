package chart

import (
	"os"
	"os/exec"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func promtool(t *testing.T, args ...string) {
	t.Helper()
	program, err := harness.Tool(t.Context(), "promtool", "promtool")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("promtool is not on PATH, and could not be installed")
	}
	must(t, err)
	if result := harness.Run(exec.CommandContext(t.Context(), program, args...)); result.Err != nil {
		t.Errorf("%v%s", result.Err, result.Stdout)
	}
}

func TestAlertsFireOnTroubleOnly(t *testing.T) {
	promtool(t, "check", "rules", chartDir+"/files/alerts.yaml")
	promtool(t, "test", "rules", "testdata/alerts_test.yaml")
}
