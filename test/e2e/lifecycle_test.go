//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/healthgate/healthgate/test/harness"
)

// Helm 3 merges three ways, and Helm 4 applies server-side. Neither may fight with the leader.
func TestLifecycle(t *testing.T) {
	namespace := twoGateways(t)
	t.Run("Helm 3", func(t *testing.T) { testLifecycle(t, helm3, namespace) })
	t.Run("Helm 4", func(t *testing.T) { testLifecycle(t, helm4, namespace) })
}

func testLifecycle(t *testing.T, h helm, namespace string) {
	t.Helper()
	healthgate := install(t, h, "webhook.failurePolicy=Fail")

	step(t, "gates right after the install", func(t *testing.T) {
		wantDenial(t, apply(t, route(namespace, "web", "bad")), forbidden, fault)
	})
	step(t, "helm test passes", func(t *testing.T) { h.run(t, "test", harness.Name, inRelease, "--timeout=60s") })

	step(t, "an upgrade goes unnoticed, and brings the CRDs up to date", func(t *testing.T) {
		const crd, columns = "crd/healthrules.healthgate.dev", "--output=jsonpath={.spec.versions[0].additionalPrinterColumns}"
		current := kubectl(t, "get", crd, columns)
		kubectl(t, "patch", crd, "--type=json", `--patch=[{"op": "remove", "path": "/spec/versions/0/additionalPrinterColumns"}]`)
		before := webhookConfiguration(t).Webhooks[0]

		wantUnnoticed(t, namespace, func() {
			healthgate.upgrade(t, "podLabels.upgraded=yes", "webhook.timeoutSeconds=5")
			awaitPods(t, 2)
		})

		after := webhookConfiguration(t).Webhooks[0]
		before.TimeoutSeconds = new(int32(5))
		if !equality.Semantic.DeepEqual(before, after) {
			t.Errorf("more than the timeout has changed, or not that:\nwant %v\ngot  %v", &before, &after)
		}
		if got := kubectl(t, "get", crd, columns); got != current {
			t.Errorf("the CRD has columns %q, want %q", got, current)
		}
	})

	step(t, "the leader owns none of the chart's fields", func(t *testing.T) {
		var owned string
		for _, entry := range webhookConfiguration(t).ManagedFields {
			if entry.Manager == "healthgate" {
				owned += entry.FieldsV1.String()
			}
		}
		for field, want := range map[string]bool{
			"rules": true, "caBundle": true, "path": true,
			"failurePolicy": false, "timeoutSeconds": false, "namespaceSelector": false, "matchConditions": false, "metadata": false,
		} {
			if strings.Contains(owned, `"f:`+field+`"`) != want {
				t.Errorf("owns %s: want %t in %s", field, want, owned)
			}
		}
	})
}
