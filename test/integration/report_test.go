package integration

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

func TestReportOfWhatIsHeldUp(t *testing.T) {
	must(t, cluster.InstallCRDs(t.Context(), "github.com/openreports/reports-api", "config/crd/openreports.io_%s.yaml", "reports"))
	t.Cleanup(func() {
		cluster.Kubectl(context.WithoutCancel(t.Context()), "", "delete", "crd", "reports.openreports.io")
	})
	namespace, elsewhere := newNamespace(t, enforcing), newNamespace(t, nil)
	abroad := strings.NewReplacer("name: web", "name: abroad", "name: edge", "name: edge, namespace: "+elsewhere).Replace(route(namespace, "edge"))
	given(t, gateway(namespace, "edge", true), gateway(elsewhere, "edge", true), route(namespace, "edge"), abroad)
	given(t, gateway(namespace, "edge", false), gateway(elsewhere, "edge", false))

	report := func() string {
		return cluster.Kubectl(t.Context(), "", "get", "reports.openreports.io", "-n", namespace, "-o",
			`jsonpath={range .items[*].results[*]}{.result} {.resources[0].name} {.message}{"\n"}{end}`).Stdout
	}
	var lines []string
	await(t, func() error {
		lines = strings.Split(strings.TrimSpace(report()), "\n")
		if len(lines) != 2 || !strings.HasPrefix(lines[0], "fail abroad") || !strings.HasPrefix(lines[1], "fail web") {
			return fmt.Errorf("the report holds %q", lines)
		}
		return nil
	})
	if strings.Contains(lines[0], fault) || !strings.Contains(lines[1], fault) {
		t.Errorf("only the namespace's own Gateway may give its reason: %q", lines)
	}
	await(t, func() error {
		metrics, err := webhook.Metrics(t.Context())
		counts := cluster.Kubectl(t.Context(), "", "get", "clusterhealthgates", "-o", "jsonpath={.items[*].status.heldUp}").Stdout
		if err == nil && (counts == "" || !strings.Contains(metrics, "healthgate_held_up_objects{")) {
			err = fmt.Errorf("the gates count %q, or the metric names no cause", counts)
		}
		return err
	})

	given(t, gateway(namespace, "edge", true), gateway(elsewhere, "edge", true))
	await(t, func() error {
		if left := report(); left != "" {
			return fmt.Errorf("the report still holds %q", left)
		}
		return nil
	})
}
