package integration

import (
	"fmt"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/test/harness"
)

// awaitSent waits until the API server sends a resource to the gates, or does not.
func awaitSent(t *testing.T, resource string, want bool) {
	t.Helper()
	await(t, func() error {
		configuration, err := cluster.Clientset.AdmissionregistrationV1().ValidatingWebhookConfigurations().Get(t.Context(), harness.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		var resources []string
		for _, rule := range configuration.Webhooks[0].Rules {
			resources = append(resources, rule.Resources...)
		}
		if slices.Contains(resources, resource) != want || slices.Contains(resources, "*") {
			return fmt.Errorf("the API server sends %v; want %s: %t", resources, resource, want)
		}
		return nil
	})
}

func TestCustomResourceIsSentOnlyWhileItsCRDIsUnhealthy(t *testing.T) {
	const group = "conflict.example.com"
	namespace := newNamespace(t, enforcing)
	gadget := custom(group+"/v1", "Gadget", namespace, "one")
	during(t, crd(group, "v1", "Gizmo", "gizmos", "shortNames: [gz]"), crd(group, "v1", "Gadget", "gadgets"))
	awaitSent(t, "gadgets", false)

	given(t, crd(group, "v1", "Gadget", "gadgets", "shortNames: [gz]"))
	eventually(t, cluster.Client, gadget, denied, "gadgets."+group, `"gz" is already in use`)
	eventually(t, cluster.Client, custom(group+"/v1", "Gadget", newNamespace(t, nil), "one"), warned, "Degraded")
	awaitSent(t, "gizmos", false)

	given(t, crd(group, "v1", "Gadget", "gadgets"))
	eventually(t, cluster.Client, gadget, silent)
	awaitSent(t, "gadgets", false)
}
