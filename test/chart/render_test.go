package chart

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/test/harness"
)

func TestLint(t *testing.T) {
	for _, tool := range []string{"helm3", "helm"} {
		helm, err := harness.Tool(t.Context(), tool, "helm")
		must(t, err)
		forEachVariant(t, func(t *testing.T, _ string, args ...string) {
			lint := exec.CommandContext(t.Context(), helm, append([]string{"lint", "--strict", "--kube-version=1.29.0", chartDir}, args...)...)
			if result := harness.Run(lint); result.Err != nil {
				t.Errorf("%v%s", result.Err, result.Stdout)
			}
		})
	}
}

// Either would show as drift in a GitOps tool.
func TestRendersTheSameAndLeavesTheLeadersFieldsOut(t *testing.T) {
	forEachVariant(t, func(t *testing.T, _ string, args ...string) {
		first, err := harness.Render(t.Context(), args...)
		must(t, err)
		second, err := harness.Render(t.Context(), args...)
		must(t, err)
		if first != second {
			t.Error("two renderings differ")
		}

		objects, err := harness.Decode(first)
		must(t, err)
		for _, webhook := range only[admissionv1.ValidatingWebhookConfiguration](t, objects, "ValidatingWebhookConfiguration").Webhooks {
			if webhook.Rules != nil || webhook.ClientConfig.CABundle != nil || webhook.ClientConfig.Service.Path != nil {
				t.Errorf("%s has rules, a CA bundle or a path: %+v", webhook.Name, webhook)
			}
		}
		for name, secret := range all[corev1.Secret](t, objects, "Secret") {
			if secret.Data != nil || secret.StringData != nil {
				t.Errorf("Secret %s has data", name)
			}
		}
	})
}

func TestNoValuesLetTheWebhookLockItselfOut(t *testing.T) {
	forEachVariant(t, func(t *testing.T, _ string, args ...string) {
		configuration := only[admissionv1.ValidatingWebhookConfiguration](t, render(t, args...), "ValidatingWebhookConfiguration")
		for _, webhook := range configuration.Webhooks {
			selector, err := metav1.LabelSelectorAsSelector(webhook.NamespaceSelector)
			must(t, err)
			for namespace, want := range map[string]bool{"kube-system": false, harness.Namespace: false, "shop": true} {
				if got := selector.Matches(labels.Set{corev1.LabelMetadataName: namespace, "env": "prod"}); got != want {
					t.Errorf("%s is sent namespace %s: got %t, want %t", webhook.Name, namespace, got, want)
				}
			}
			if webhook.Name != "gates.healthgate.dev" && *webhook.FailurePolicy != admissionv1.Ignore {
				t.Errorf("%s fails closed", webhook.Name)
			}
		}
	})
}

func TestSelectorsPickTheWebhooksPodsAndNotTheTests(t *testing.T) {
	objects := render(t, values("everything"))
	webhookPod := only[appsv1.Deployment](t, objects, "Deployment").Spec.Template.Labels
	testPod := only[corev1.Pod](t, objects, "Pod").Labels
	for kind, set := range map[string]labels.Set{
		"Service":             only[corev1.Service](t, objects, "Service").Spec.Selector,
		"PodDisruptionBudget": only[policyv1.PodDisruptionBudget](t, objects, "PodDisruptionBudget").Spec.Selector.MatchLabels,
	} {
		if selector := set.AsSelector(); !selector.Matches(labels.Set(webhookPod)) || selector.Matches(labels.Set(testPod)) {
			t.Errorf("the %s selects %v; the webhook's pods have %v, the test's %v", kind, set, webhookPod, testPod)
		}
	}
}

func TestValuesReachTheContainer(t *testing.T) {
	for variant, want := range map[string][]string{
		"everything": {
			"--webhook-configuration=gate", "--tls-secret=gate-tls", "--warn-only", "--log-level=debug",
			"--exempt-user=system:serviceaccount:velero:velero", "--exempt-group=on call: ops", "--exempt-user=restore",
		},
		"existing-secret": {"--tls-mode=existing-secret", "--tls-secret=mine", "--client-ca-file=/etc/healthgate/client-ca/ca.crt"},
		"host-network":    {"--port=10260", "--metrics-address=:10261", "--probe-address=:10262"},
	} {
		got := only[appsv1.Deployment](t, render(t, values(variant)), "Deployment").Spec.Template.Spec.Containers[0].Args
		for _, arg := range want {
			if !slices.Contains(got, arg) {
				t.Errorf("%s: %q lacks %q", variant, got, arg)
			}
		}
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	for set, want := range map[string]string{
		"replicas=3":                   "replicas",
		"webhook.failurepolicy=Fail":   "failurepolicy",
		"webhook.failurePolicy=Closed": "failurePolicy",
		"webhook.timeoutSeconds=31":    "timeoutSeconds",
		"tls.lifetime=90d":             "lifetime",
		"ports.webhook=70000":          "webhook",
		"ports.metrics=9443":           "must differ",
		"tls.mode=existing-secret":     "go together",
		"tls.existingSecret=mine":      "go together",
		"tls.issuerRef.name=mine":      "needs tls.mode=cert-manager",
		"serviceAccount.create=false":  "needs serviceAccount.name",
		"podDisruptionBudget.minAvailable=1,podDisruptionBudget.maxUnavailable=0": "at most one",
	} {
		_, err := harness.Render(t.Context(), "--set", set)
		if err == nil {
			t.Errorf("--set %s is accepted", set)
		} else if _, complaint, _ := strings.Cut(err.Error(), "\n"); !strings.Contains(complaint, want) {
			t.Errorf("--set %s: got %q, want it to name %q", set, complaint, want)
		}
	}
}
