//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func TestExplainEndsAtThePod(t *testing.T) {
	plugin, err := harness.Plugin()
	must(t, err)
	ensureGatewayAPI(t)
	namespace := newNamespace(t, false)
	newGateway(t, namespace, "good", true)
	faults := []struct{ name, container, pod, reason string }{
		{"image", "image: localhost/absent:1, imagePullPolicy: Never", "", `cannot get the image "localhost/absent:1"`},
		{"crash", "image: " + image + ", args: [--no-such-flag]", "", `exited with code [1-9]`},
		{"config", "image: " + idleImage + ", envFrom: [{configMapRef: {name: settings}}]", "", `configmap "settings" not found`},
		{"node", "image: " + idleImage, "nodeSelector: {disk: absent}", `cannot be scheduled: .*node affinity/selector`},
	}
	for _, fault := range faults {
		must(t, cluster.Apply(t.Context(), fmt.Sprintf(`
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: %[1]s, name: %[2]s}
spec:
  selector: {matchLabels: {app: %[2]s}}
  template:
    metadata: {labels: {app: %[2]s}}
    spec: {containers: [{name: app, readinessProbe: {tcpSocket: {port: 80}}, %[3]s}], %[4]s}
---
apiVersion: v1
kind: Service
metadata: {namespace: %[1]s, name: %[2]s}
spec: {selector: {app: %[2]s}, ports: [{port: 80}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: %[1]s, name: %[2]s}
spec: {parentRefs: [{name: good}], rules: [{backendRefs: [{name: %[2]s, port: 80}]}]}
`, namespace, fault.name, fault.container, fault.pod)))
	}
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			want := regexp.MustCompile(`Pod \S+/` + fault.name + `-.*` + fault.reason)
			must(t, harness.Await(t.Context(), func() error {
				got := harness.Run(cluster.Command(t.Context(), plugin, "explain", "--namespace", namespace, "httproute/"+fault.name))
				if !want.MatchString(got.Stdout) {
					return fmt.Errorf("want %s, got:\n%s%s", want, got.Stdout, got.Stderr)
				}
				t.Log("\n" + got.Stdout)
				return nil
			}))
		})
	}
}
