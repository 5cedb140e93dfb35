//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

const inRelease = "--namespace=" + harness.Namespace

var webhookLabels = client.MatchingLabels{"app.kubernetes.io/name": "healthgate", "app.kubernetes.io/component": "webhook"}

// release is healthgate's own.
type release struct {
	helm         helm
	chart, image string
	values       []string
}

// install installs healthgate until the test ends, and then checks that it leaves no webhook behind.
func install(t *testing.T, h helm, values ...string) *release {
	t.Helper()
	r := &release{helm: h, chart: harness.Path("charts/healthgate"), image: image, values: values}
	r.install(t)
	return r
}

func (r *release) install(t *testing.T) {
	t.Helper()
	ensureReleaseNamespace(t)
	t.Cleanup(func() { r.uninstall(t) })
	r.deploy(t, "install")
}

func ensureReleaseNamespace(t *testing.T) {
	t.Helper()
	must(t, cluster.Apply(t.Context(), `
apiVersion: v1
kind: Namespace
metadata:
  name: `+harness.Namespace+`
  labels: {pod-security.kubernetes.io/enforce: restricted}
`))
}

func (r *release) upgrade(t *testing.T, values ...string) {
	t.Helper()
	r.values = append(r.values, values...)
	r.deploy(t, "upgrade")
}

func (r *release) deploy(t *testing.T, verb string) {
	t.Helper()
	colon := strings.LastIndex(r.image, ":")
	values := append([]string{"image.repository=" + r.image[:colon], "image.tag=" + r.image[colon+1:]}, r.values...)
	r.helm.run(t, verb, harness.Name, r.chart, inRelease, "--wait", "--timeout=90s", "--set="+strings.Join(values, ","))
}

func (r *release) uninstall(t *testing.T) {
	t.Helper()
	if t.Failed() {
		t.Log(tryKubectl(t, "", "get", "pods,clusterhealthgates,events", inRelease).Stdout)
		t.Log(tryKubectl(t, "", "logs", inRelease, "--selector=app.kubernetes.io/name=healthgate", "--prefix", "--tail=40").Stdout)
	}
	r.helm.run(t, "uninstall", harness.Name, inRelease)
	kubectl(t, "wait", "pods", inRelease, "--selector=app.kubernetes.io/component=webhook", "--for=delete", "--timeout=60s")
	if left := kubectl(t, "get", "validatingwebhookconfigurations", "--output=name"); strings.Contains(left, harness.Name) {
		t.Errorf("after uninstalling, there is still %s", left)
	}
	kubectl(t, "delete", "--ignore-not-found", inRelease, "lease/healthgate", "pod/healthgate-test",
		"crd/clusterhealthgates.healthgate.dev", "crd/healthgates.healthgate.dev", "crd/healthhistories.healthgate.dev", "crd/healthrules.healthgate.dev", "crd/healthsignals.healthgate.dev")
}

func webhookConfiguration(t *testing.T) *admissionv1.ValidatingWebhookConfiguration {
	t.Helper()
	var configuration admissionv1.ValidatingWebhookConfiguration
	must(t, cluster.API.Get(t.Context(), client.ObjectKey{Name: harness.Name}, &configuration))
	return &configuration
}

// awaitPods waits until there are so many pods of the webhook, stopping ones included, and returns them.
func awaitPods(t *testing.T, want int) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	must(t, harness.Await(t.Context(), func() error {
		if err := cluster.API.List(t.Context(), &pods, client.InNamespace(harness.Namespace), webhookLabels); err != nil {
			return err
		}
		if len(pods.Items) != want {
			return fmt.Errorf("got %d pods, want %d", len(pods.Items), want)
		}
		return nil
	}))
	for _, pod := range pods.Items {
		for _, container := range pod.Status.ContainerStatuses {
			if container.RestartCount > 0 {
				t.Errorf("%s has restarted: %v", pod.Name, container.LastTerminationState)
			}
		}
	}
	return pods.Items
}
