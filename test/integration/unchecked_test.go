package integration

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/test/harness"
)

func TestWithoutRevisionsAGateIsNotReadyAndRolloutsAreUnchecked(t *testing.T) {
	namespace := twoGateways(t)
	const onBad = "annotations: {healthgate.dev/depends-on: gateway/bad}"
	given(t, deployment(namespace, "shop", "before"))
	expect(t, cluster.Client, deployment(namespace, "shop", "after", onBad), denied, fault)

	var role rbacv1.ClusterRole
	must(t, cluster.API.Get(t.Context(), client.ObjectKey{Name: harness.Name}, &role))
	granted := slices.Clone(role.Rules)
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		role.Rules = granted
		must(t, cluster.API.Update(ctx, &role))
		must(t, cluster.AwaitReady(ctx))
	})
	role.Rules = slices.DeleteFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.Resources, "replicasets") })
	must(t, cluster.API.Update(t.Context(), &role))

	awaitCondition(t, "ClusterHealthGate", "", "enforce", v1alpha1.ReasonForbidden, "replicasets.apps")
	awaitCondition(t, "ClusterHealthGate", "", "warn", v1alpha1.ReasonActive, "")
	const lifted = `healthgate_finding_reasons_total{action="Warn",exception="Rollback",reason="Unhealthy"}`
	uncheckedBefore, liftedBefore := metric(t, webhook, "healthgate_unchecked_total"), metric(t, webhook, lifted)
	expect(t, cluster.Client, deployment(namespace, "shop", "after", onBad), warned, "no permission to list replicasets.apps")
	if metric(t, webhook, "healthgate_unchecked_total") == uncheckedBefore || metric(t, webhook, lifted) == liftedBefore {
		t.Error("the dropped denial was not counted")
	}
}

func TestAnEventTellsNothingOfWhatAnAnnotationNamesElsewhere(t *testing.T) {
	infra, namespace := twoGateways(t), twoGateways(t)
	dependent := func(name, prerequisite string) string {
		return deployment(namespace, name, "app", "annotations: {healthgate.dev/depends-on: "+prerequisite+"}")
	}
	must(t, differs(cluster.Submit(t.Context(), dependent("on-bad", infra+"/gateway/bad")), denied, fault))
	must(t, differs(cluster.Submit(t.Context(), dependent("on-absent", infra+"/gateway/absent")), warned, "Missing"))
	// Events are written in order, so once this one is there, the others would be.
	must(t, differs(cluster.Submit(t.Context(), dependent("on-own", "gateway/bad")), denied, fault))
	if event := awaitEvents(t, namespace, 1)[0]; event.InvolvedObject.Name != "on-own" {
		t.Errorf("an Event says: %s", event.Message)
	}
}

func TestAFailedReadShowsNoAddress(t *testing.T) {
	const group = "conversion.example.com"
	converter := httptest.NewTLSServer(http.NotFoundHandler())
	defer converter.Close()
	namespace := newNamespace(t, enforcing)
	must(t, webhook.AllowReading(t.Context(), group, "relics"))
	first := crd(group, "v1", "Relic", "relics")
	during(t, first)
	given(t, custom(group+"/v1", "Relic", namespace, "r"))
	// healthgate reads the newest version, which the stored object must be converted to.
	given(t, first+fmt.Sprintf(`  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: %q}}}
`, converter.URL))
	t.Cleanup(func() { must(t, cluster.Apply(context.WithoutCancel(t.Context()), first)) })
	dependent := deployment(namespace, "shop", "shop", "annotations: {healthgate.dev/depends-on: relic/r}")
	eventually(t, newUser(t, "archaeologist", namespace), dependent, warned, "could not get relics."+group, "!"+strings.TrimPrefix(converter.URL, "https://"))
}
