package integration

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/test/harness"
)

const gatewayHistory, routeHistory = "gateway.gateway.networking.k8s.io", "httproute.gateway.networking.k8s.io"

// awaitHistory waits until a HealthHistory holds an object in a phase, and returns it.
func awaitHistory(t *testing.T, namespace, name, object string, phase v1alpha1.Phase) (stored *v1alpha1.HealthHistory) {
	t.Helper()
	await(t, func() error {
		stored = &v1alpha1.HealthHistory{}
		if err := cluster.API.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, stored); err != nil {
			return err
		}
		if !slices.ContainsFunc(stored.Objects, func(past v1alpha1.ObjectHistory) bool { return past.Name == object && past.Phase == phase }) {
			return fmt.Errorf("%s is not %s in %+v", object, phase, stored.Objects)
		}
		return nil
	})
	return stored
}

func TestRevertOfARoutePasses(t *testing.T) {
	namespace := newNamespace(t, enforcing)
	serving := func(host string) string {
		return strings.Replace(route(namespace, "edge"), "spec: {", "spec: {hostnames: ["+host+"], ", 1)
	}
	accepted := "status: {parents: [{parentRef: {name: edge}, controllerName: example.com/gateway, conditions: [" +
		condition("Accepted", "True", "Accepted", "") + ", " + condition("ResolvedRefs", "True", "ResolvedRefs", "") + "]}]}"
	given(t, gateway(namespace, "edge", true), serving("first.example.com")+accepted)
	awaitHistory(t, namespace, routeHistory, "web", "Healthy")
	given(t, serving("second.example.com")+accepted, gateway(namespace, "edge", false))

	eventually(t, cluster.Client, serving("third.example.com"), denied, fault)
	expect(t, cluster.Client, serving("first.example.com"), warned, "rollback")
	given(t, serving("first.example.com")+accepted)
	eventually(t, cluster.Client, serving("second.example.com"), denied, fault)
}

func TestAddingARouteDoesNotRestartAGatewaysAge(t *testing.T) {
	const required = 4 * time.Second
	namespace := newNamespace(t, nil)
	during(t, own("HealthGate", namespace, "settled", `{match: {kinds: [{group: apps, kind: Deployment}]},
  requires: [{group: gateway.networking.k8s.io, kind: Gateway, name: edge, healthyFor: `+required.String()+`}]}`))
	must(t, cluster.AwaitReady(t.Context()))
	given(t, gateway(namespace, "edge", true))
	before := awaitHistory(t, namespace, gatewayHistory, "edge", "Healthy")
	time.Sleep(required)

	// Controllers write every condition anew when they count a route.
	given(t, route(namespace, "edge"), strings.Replace(gateway(namespace, "edge", true), "attachedRoutes: 0", "attachedRoutes: 1", 1))
	expect(t, cluster.Client, deployment(namespace, "api", "api:1"), silent)
	given(t, gateway(namespace, "later", true))
	if after := awaitHistory(t, namespace, gatewayHistory, "later", "Healthy"); after.Objects[0].Since != before.Objects[0].Since {
		t.Errorf("Healthy since %v, and before the route since %v", after.Objects[0].Since.Time(), before.Objects[0].Since.Time())
	}
	expect(t, cluster.Client, deployment(namespace, "api", "api:1"), silent)
}

func TestADamagedHistoryDeniesNothingAndIsWrittenAgain(t *testing.T) {
	namespace := twoGateways(t)
	awaitHistory(t, namespace, gatewayHistory, "bad", v1alpha1.Failing)
	want := awaitHistory(t, namespace, gatewayHistory, "good", "Healthy")
	plugin, err := harness.Plugin()
	must(t, err)
	patch := func(operation string) []string {
		return []string{"patch", "--type=json", "--patch=[" + operation + "]"}
	}
	for name, damage := range map[string][]string{
		"deleted":       {"delete"},
		"another phase": patch(`{"op": "replace", "path": "/objects/1/phase", "value": "Failing"}`),
		"emptied":       patch(`{"op": "replace", "path": "/objects", "value": []}`),
		"a new format":  patch(`{"op": "replace", "path": "/format", "value": 99}`),
		"another kind":  patch(`{"op": "replace", "path": "/target/kind", "value": "Other"}`),
		"another scope": patch(`{"op": "add", "path": "/clusterScoped", "value": true}`),
	} {
		t.Run(name, func(t *testing.T) {
			kubectl(t, append(damage, "healthhistory/"+gatewayHistory, "--namespace", namespace)...)
			check := cluster.Command(t.Context(), plugin, "check", "--filename=-")
			check.Stdin = strings.NewReader(route(namespace, "good"))
			must(t, harness.Run(check).Err)
			expect(t, cluster.Client, route(namespace, "good"), silent)
			await(t, func() error {
				got := awaitHistory(t, namespace, gatewayHistory, "good", "Healthy")
				if got.Format != want.Format || got.Target != want.Target || got.Checksum != want.Checksum || got.ClusterScoped {
					return fmt.Errorf("got %+v, want %+v", got, want)
				}
				return nil
			})
		})
	}
}

func TestATenantReadsOnlyItsOwnHistory(t *testing.T) {
	home, other := twoGateways(t), twoGateways(t)
	stored := awaitHistory(t, home, gatewayHistory, "bad", v1alpha1.Failing)
	tenant, err := cluster.User("history-tenant")
	must(t, err)
	// No controller aggregates roles here, so the tenant is bound to all that "admin" would gather.
	for _, level := range []string{"view", "edit", "admin"} {
		for role := range strings.FieldsSeq(kubectl(t, "get", "clusterroles", "--output=jsonpath={.items[*].metadata.name}",
			"--selector=app.kubernetes.io/name=healthgate,rbac.authorization.k8s.io/aggregate-to-"+level+"=true")) {
			kubectl(t, "create", "rolebinding", level+"-"+role, "--namespace", home, "--clusterrole", role, "--user=history-tenant")
		}
	}
	list := func(namespace string) error {
		return tenant.API.List(t.Context(), &v1alpha1.HealthHistoryList{}, client.InNamespace(namespace))
	}
	await(t, func() error { return list(home) })
	for action, err := range map[string]error{
		"list next door": list(other), "list everywhere": list(""),
		"create": tenant.API.Create(t.Context(), stored.DeepCopy()), "update": tenant.API.Update(t.Context(), stored.DeepCopy()),
		"patch": tenant.API.Patch(t.Context(), stored.DeepCopy(), client.MergeFrom(stored)), "delete": tenant.API.Delete(t.Context(), stored),
	} {
		if !apierrors.IsForbidden(err) {
			t.Errorf("%s: got %v, want Forbidden", action, err)
		}
	}
}

func TestNothingIsStoredOfHealthyObjectsUnderWarnings(t *testing.T) {
	warnOnly, marker := newNamespace(t, nil), newNamespace(t, nil)
	given(t, gateway(warnOnly, "edge", true), route(warnOnly, "edge"), deployment(warnOnly, "api", "api:1")+
		"status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}")
	// A failure is stored under any gate. After the second, the writer has finished a round that began later.
	for _, name := range []string{"first", "second"} {
		given(t, gateway(marker, name, false))
		awaitHistory(t, marker, gatewayHistory, name, v1alpha1.Failing)
	}
	if stored := kubectl(t, "get", "healthhistories", "--namespace", warnOnly, "--output=jsonpath={.items[*].objects}"); stored != "" {
		t.Errorf("stored: %s", stored)
	}
}
