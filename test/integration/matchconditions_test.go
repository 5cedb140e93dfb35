package integration

import (
	"context"
	"fmt"
	"strings"
	"testing"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// sendToDeadWebhook has the chart's match conditions guard a webhook that fails closed and whose
// Service does not exist, for every object with the label "dead-webhook".
func sendToDeadWebhook(t *testing.T) {
	t.Helper()
	var configuration registrationv1.ValidatingWebhookConfiguration
	must(t, cluster.API.Get(t.Context(), client.ObjectKey{Name: harness.Name}, &configuration))
	dead := configuration.Webhooks[0]
	dead.Name, dead.ClientConfig = "dead.example.com", registrationv1.WebhookClientConfig{Service: &registrationv1.ServiceReference{Namespace: "default", Name: "absent"}}
	dead.ObjectSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"dead-webhook": "yes"}}
	dead.Rules = []registrationv1.RuleWithOperations{{
		Operations: []registrationv1.OperationType{registrationv1.Update},
		Rule:       registrationv1.Rule{APIGroups: []string{"*"}, APIVersions: []string{"*"}, Resources: []string{"*"}},
	}}
	created := &registrationv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "dead"}, Webhooks: []registrationv1.ValidatingWebhook{dead}}
	must(t, cluster.API.Create(t.Context(), created))
	t.Cleanup(func() { must(t, cluster.API.Delete(context.WithoutCancel(t.Context()), created)) })
}

func TestOnlyChangesOfContentAreSent(t *testing.T) {
	sendToDeadWebhook(t)
	const pod = "{containers: [{name: a, image: a}]}"
	for _, generation := range []int64{0, 7} {
		namespace := newNamespace(t, nil)
		for _, c := range []struct{ apiVersion, kind, content, change string }{
			{"v1", "Service", "spec: {clusterIP: None, selector: {app: a}}", `{"spec": {"selector": {"app": "b"}}}`},
			{"v1", "ConfigMap", "data: {a: b}", `{"data": {"a": "c"}}`},
			{"v1", "Secret", "data: {a: YQ==}", `{"data": null}`},
			{"v1", "ServiceAccount", "", `{"automountServiceAccountToken": false}`},
			{"rbac.authorization.k8s.io/v1", "Role", "", `{"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]}`},
			{"autoscaling/v2", "HorizontalPodAutoscaler", "spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}", `{"spec": {"maxReplicas": 3}}`},
			{"apps/v1", "Deployment", "spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: " + pod + "}}", `{"spec": {"paused": true}}`},
			{"gateway.networking.k8s.io/v1", "HTTPRoute", "spec: {}", `{"spec": {"hostnames": ["example.com"]}}`},
		} {
			t.Run(fmt.Sprintf("%s of generation %d", c.kind, generation), func(t *testing.T) {
				objects, err := harness.Decode(custom(c.apiVersion, c.kind, namespace, "subject", c.content))
				must(t, err)
				subject := objects[0]
				subject.SetGeneration(generation)
				subject.SetLabels(map[string]string{"dead-webhook": "yes"})
				subject.SetFinalizers([]string{"example.com/hold"})
				must(t, cluster.API.Create(t.Context(), subject))
				patch := func(text string, options ...client.PatchOption) error {
					return cluster.API.Patch(t.Context(), subject, client.RawPatch(types.MergePatchType, []byte(text)), options...)
				}
				await(t, func() error {
					if err := patch(c.change, client.DryRunAll); err == nil || !strings.Contains(err.Error(), `failed calling webhook "dead.example.com"`) {
						return fmt.Errorf("the change was not sent: %v", err) //nolint:errorlint // It may be nil.
					}
					return nil
				})
				must(t, patch(`{"metadata": {"finalizers": null, "labels": {"a": "b"}, "annotations": {"a": "b"}}}`))
			})
		}
	}
}
