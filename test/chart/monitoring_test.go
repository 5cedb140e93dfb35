package chart

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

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

func TestDashboardQueriesParse(t *testing.T) {
	var rules strings.Builder
	for i, query := range dashboardQueries(t) {
		fmt.Fprintf(&rules, "  - {record: query%d, expr: %q}\n", i, strings.ReplaceAll(query, "$__rate_interval", "5m"))
	}
	file := filepath.Join(t.TempDir(), "rules.yaml")
	must(t, os.WriteFile(file, []byte("groups:\n- name: dashboard\n  rules:\n"+rules.String()), 0o600))
	promtool(t, "check", "rules", file)
}

func TestServiceMonitorFindsTheMetricsPort(t *testing.T) {
	objects := render(t, values("everything"))
	monitor := only[operatorObject[struct {
		NamespaceSelector map[string][]string  `json:"namespaceSelector"`
		Selector          metav1.LabelSelector `json:"selector"`
		Endpoints         []map[string]any     `json:"endpoints"`
	}]](t, objects, "ServiceMonitor").Spec
	service := only[corev1.Service](t, objects, "Service")

	selected := labels.SelectorFromSet(monitor.Selector.MatchLabels).Matches(labels.Set(service.Labels))
	if !selected || !slices.Contains(monitor.NamespaceSelector["matchNames"], service.Namespace) {
		t.Errorf("%+v does not select %+v", monitor, service.ObjectMeta)
	}
	if !slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
		return port.Name == monitor.Endpoints[0]["port"] && port.TargetPort.StrVal == "metrics"
	}) {
		t.Errorf("%v is not the metrics port among %v", monitor.Endpoints, service.Spec.Ports)
	}
}

// operatorObject is one of the Prometheus Operator's.
type operatorObject[Spec any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              Spec `json:"spec"`
}

func dashboardQueries(t *testing.T) (queries []string) {
	t.Helper()
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	configMap := only[corev1.ConfigMap](t, render(t, "--set=dashboard.enabled=true"), "ConfigMap")
	must(t, json.Unmarshal([]byte(configMap.Data["healthgate.json"]), &dashboard))
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, target.Expr)
		}
	}
	if len(queries) == 0 {
		t.Fatal("the dashboard has no query")
	}
	return queries
}
