package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/credentials"
)

// install stores the CRDs, and a Secret and a webhook configuration as the chart leaves them. The
// webhooks select no object, so the API server never calls them.
func install(t *testing.T, name string) (configuration string) {
	t.Helper()
	crds, err := EmbeddedCRDs()
	must(t, err)
	for _, crd := range crds {
		must(t, server.Apply(t.Context(), crd.JSON))
	}
	configuration = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata: {name: " + name + "}\nwebhooks:\n"
	for _, webhook := range []string{credentials.GatesWebhook, credentials.ConfigWebhook, "other.example.com"} {
		configuration += "- {name: " + webhook + ", admissionReviewVersions: [v1], sideEffects: None, failurePolicy: Ignore," +
			" objectSelector: {matchLabels: {never: set}}, clientConfig: {service: {namespace: default, name: " + name + "}}}\n"
	}
	await(t, func() error {
		return server.Apply(t.Context(), configuration+"---\n{apiVersion: v1, kind: Secret, metadata: {namespace: default, name: "+name+"}}")
	})
	return configuration
}

// newLeader returns a leader that is not running, once its caches have loaded.
func newLeader(t *testing.T, name string) *Leader {
	t.Helper()
	wake := cluster.NewSignal()
	options := credentials.Options{Mode: credentials.SelfManaged, Namespace: "default", Secret: name, Configuration: name, Lifetime: time.Hour}
	l := &Leader{
		API: server.Clientset, Client: admin, Wake: wake, Lease: metav1.ObjectMeta{Namespace: "default", Name: name},
		Loader: NewLoader(admin, v1alpha1.Installation{Namespace: "default"}, wake.Raise), Credentials: credentials.NewManager(options, wake.Raise),
	}
	background(t, l.Loader.Run)
	background(t, func(ctx context.Context) { l.Credentials.Run(ctx, admin) })
	await(t, l.Loader.Ready)
	return l
}

func storedConfiguration(t *testing.T, name string) (*registrationv1.ValidatingWebhookConfiguration, error) {
	return server.Clientset.AdmissionregistrationV1().ValidatingWebhookConfigurations().Get(t.Context(), name, metav1.GetOptions{})
}

func sends(webhook registrationv1.ValidatingWebhook, resource string) bool {
	return slices.ContainsFunc(webhook.Rules, func(rule registrationv1.RuleWithOperations) bool { return slices.Contains(rule.Resources, resource) })
}

func TestConfigureFillsInItsOwnWebhooksOnceAndNeverCreatesThem(t *testing.T) {
	const name = "configured"
	manifest := install(t, name)
	l := newLeader(t, name)
	configure := func() error { return l.configure(t.Context(), l.Loader.current.Load()) }
	await(t, func() error { return errors.Join(configure(), l.Credentials.Ready()) })

	first, err := storedConfiguration(t, name)
	must(t, err)
	for i, prefix := range []string{credentials.GatesPrefix, credentials.ConfigPrefix} {
		webhook := first.Webhooks[i]
		token, found := strings.CutPrefix(*webhook.ClientConfig.Service.Path, prefix)
		if !found || !l.Credentials.Accepts(token) || len(webhook.ClientConfig.CABundle) == 0 || !sends(webhook, "healthgates") {
			t.Errorf("got %+v", webhook)
		}
	}
	if other := first.Webhooks[2]; other.Rules != nil || other.ClientConfig.CABundle != nil || other.ClientConfig.Service.Path != nil {
		t.Errorf("somebody else's webhook was changed: %+v", other)
	}

	await(t, configure)
	second, err := storedConfiguration(t, name)
	must(t, err)
	if second.ResourceVersion != first.ResourceVersion {
		t.Error("the configuration was written again")
	}

	must(t, server.Delete(t.Context(), manifest))
	await(t, func() error {
		if err := configure(); !strings.Contains(fmt.Sprint(err), "does not exist") {
			return fmt.Errorf("got %s", fmt.Sprint(err))
		}
		return nil
	})
	if _, err := storedConfiguration(t, name); err == nil {
		t.Error("the configuration was created again")
	}
}

func TestOneReplicaLeadsAndAnotherTakesOver(t *testing.T) {
	const name = "elected"
	install(t, name)
	awaitGate := func(kind string) {
		t.Helper()
		gate := "apiVersion: healthgate.dev/v1alpha1\nkind: ClusterHealthGate\nmetadata: {name: " + name + "}\nspec: {match: {kinds: [{kind: " + kind + "}]}}"
		must(t, server.Apply(t.Context(), gate))
		must(t, server.AwaitReady(t.Context()))
		configuration, err := storedConfiguration(t, name)
		must(t, err)
		if !sends(configuration.Webhooks[0], strings.ToLower(kind)+"s") {
			t.Errorf("the gate is Ready, but the rules are %v", configuration.Webhooks[0].Rules)
		}
	}
	first, second := newLeader(t, name), newLeader(t, name)
	stopFirst := background(t, first.Run)
	awaitGate("PodTemplate")
	background(t, second.Run)
	awaitGate("ResourceQuota")
	if !first.Leading() || second.Leading() {
		t.Errorf("the first leads: %t, the second: %t", first.Leading(), second.Leading())
	}

	stopFirst()
	awaitGate("LimitRange")
	if first.Leading() || !second.Leading() {
		t.Errorf("after the first has stopped, it leads: %t, the second: %t", first.Leading(), second.Leading())
	}
}
