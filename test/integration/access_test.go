package integration

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func override(lasts time.Duration) string {
	return time.Now().Add(lasts).UTC().Format(time.RFC3339) + " the outage"
}

func overriding(lasts time.Duration) string {
	return fmt.Sprintf("annotations: {healthgate.dev/override: %q}", override(lasts))
}

func TestOverrideNeedsTheVerbAndAnExpiry(t *testing.T) {
	namespace := twoGateways(t)
	user := newUser(t, "on-call", namespace)
	expect(t, user, route(namespace, "bad", overriding(time.Hour)), denied, `lacks the verb "override"`)

	grant(t, "on-call", "", `{apiGroups: [healthgate.dev], resources: [clusterhealthgates], resourceNames: [enforce], verbs: [override]}`)
	expect(t, user, route(namespace, "bad"), denied, "To override")
	expect(t, user, route(namespace, "bad", overriding(-time.Minute)), denied, "expired")
	expect(t, user, route(namespace, "bad", overriding(25*time.Hour)), denied, "within 24h")
	expect(t, user, route(namespace, "bad", overriding(time.Hour)), warned, fault, "the outage")

	kubectl(t, "annotate", "namespace", namespace, "healthgate.dev/override="+override(time.Hour))
	expect(t, user, route(namespace, "bad"), warned, "the outage")
	expect(t, newUser(t, "bystander", namespace), route(namespace, "bad"), denied, "lacks the verb")

	during(t, own("HealthGate", namespace, "team", "{}"))
	must(t, cluster.AwaitReady(t.Context()))
	expect(t, user, route(namespace, "bad"), denied, "HealthGate "+namespace+"/team")
}

func TestOnlyTheRealControllerPasses(t *testing.T) {
	const account = "system:serviceaccount:operators:router"
	namespace := twoGateways(t)
	owned := route(namespace, "bad", "ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: owner, uid: abc, controller: true}]")
	const mayUpdateStatus = `{apiGroups: [apps], resources: [deployments/status], verbs: [update]}`

	person := newUser(t, "typist", namespace)
	grant(t, "typist", namespace, mayUpdateStatus)
	expect(t, person, owned, denied)

	controller := newUser(t, account, namespace)
	expect(t, controller, owned, denied)
	grant(t, account, namespace, mayUpdateStatus)
	expect(t, controller, owned, warned, "the controller of its Deployment")
	expect(t, controller, route(namespace, "bad"), denied)
	shim := newUser(t, account+"-shim", namespace)
	grant(t, account+"-shim", namespace, `{apiGroups: [apps], resources: [deployments/finalizers], verbs: [update]}`)
	expect(t, shim, owned, warned, "the controller of its Deployment")
	must(t, differs(controller.Submit(t.Context(), owned, client.FieldOwner("kustomize-controller")), denied))
}

func TestOnlyGitOpsDryRunsAreSpared(t *testing.T) {
	namespace := twoGateways(t)
	for manager, want := range map[string]string{"kustomize-controller": warned, "argocd-controller": warned, "kubectl": denied} {
		must(t, differs(cluster.Submit(t.Context(), route(namespace, "bad"), client.FieldOwner(manager), client.DryRunAll), want, fault))
		must(t, differs(cluster.Submit(t.Context(), route(namespace, "bad"), client.FieldOwner(manager)), denied, fault))
	}
}

func TestTenantLearnsOnlyWhatTheyMayRead(t *testing.T) {
	infra, namespace := twoGateways(t), newNamespace(t, enforcing)
	tenant := newUser(t, "tenant", namespace)
	onBad := route(namespace, "bad, namespace: "+infra)
	must(t, differs(tenant.Submit(t.Context(), onBad), denied, "Gateway "+infra+"/bad is Degraded", "!"+fault))

	// An annotation could name anything, so it must not even tell what exists.
	var answers []string
	for _, name := range []string{"good", "bad", "absent"} {
		probe := deployment(namespace, "probe", "probe", "annotations: {healthgate.dev/depends-on: "+infra+"/gateway/"+name+"}")
		decision, text := read(tenant.Submit(t.Context(), probe, client.DryRunAll))
		answers = append(answers, decision+strings.ReplaceAll(text, "/"+name, "/NAME"))
	}
	if answers[0] != answers[1] || answers[0] != answers[2] || !strings.Contains(answers[0], "Unknown") {
		t.Errorf("the answers tell the targets apart: %q", answers)
	}

	grant(t, "tenant", infra, `{apiGroups: [gateway.networking.k8s.io], resources: [gateways], verbs: [get]}`)
	eventually(t, tenant, onBad, denied, fault)
	// Everyone in the namespace reads its Events, whoever caused them.
	must(t, differs(cluster.Submit(t.Context(), strings.Replace(onBad, "name: web", "name: admins", 1)), denied, fault))
	for _, event := range awaitEvents(t, namespace, 2) {
		if strings.Contains(event.Message, fault) {
			t.Errorf("an Event quotes another namespace: %s", event.Message)
		}
	}
}
