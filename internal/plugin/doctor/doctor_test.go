package doctor

import (
	"reflect"
	"testing"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/probe"
)

func TestACertificateThatIsOverdueWarns(t *testing.T) {
	now := time.Now()
	for days, warns := range map[int]bool{6: true, 8: false} {
		var report Report
		if report.checkWebhook(probe.Answer{CertificateExpiry: now.AddDate(0, 0, days)}, nil, now); report.Has(Warning) != warns {
			t.Errorf("%d days: got %v", days, report.Results)
		}
	}
}

func TestTheRoleGrantsWhatIsLackingAndNoMore(t *testing.T) {
	var report Report
	report.checkPermissions([]v1alpha1.Status{
		{},
		{UnreadableResources: []string{"widgets.example.com", "nodes"}},
		{UnreadableResources: []string{"gadgets.example.com", "nodes", "*.example.com"}},
	}, true)
	verbs := []string{"get", "list", "watch"}
	want := []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"nodes"}, Verbs: verbs},
		{APIGroups: []string{"example.com"}, Resources: []string{"gadgets", "widgets"}, Verbs: verbs},
	}
	if !report.Has(Failed) || !reflect.DeepEqual(report.ClusterRole.Rules, want) {
		t.Errorf("got %v and %v", report.Results, report.ClusterRole)
	}
}
