package plugin

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/healthgate/healthgate/test/harness"
)

// route attaches to a Gateway in the namespace infra.
func route(name, gateway string) string {
	return fmt.Sprintf(`apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: %s
spec:
  parentRefs:
  - {namespace: infra, name: %s}
`, name, gateway)
}

func gateway(name string, port int) string {
	return fmt.Sprintf(`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: %s}
spec:
  gatewayClassName: example
  listeners: [{name: http, protocol: HTTP, port: %d, allowedRoutes: {namespaces: {from: All}}}]
`, name, port)
}

// accepted is the status of a Gateway's first generation.
func accepted(status bool, message string) string {
	return acceptedSince(status, message, ago(5*time.Minute))
}

func acceptedSince(status bool, message, since string) string {
	return fmt.Sprintf(`status:
  conditions:
  - {type: Accepted, status: %[1]q, reason: Invalid, message: %[2]q, observedGeneration: 1, lastTransitionTime: %[3]q}
  - {type: Programmed, status: %[1]q, reason: Invalid, message: %[2]q, observedGeneration: 1, lastTransitionTime: %[3]q}
`, map[bool]string{true: "True", false: "False"}[status], message, since)
}

func inNamespace(namespace, manifest string) string {
	return strings.Replace(manifest, "metadata:\n", "metadata:\n  namespace: "+namespace+"\n", 1)
}

func enforced(namespace string) string {
	return `{apiVersion: v1, kind: Namespace, metadata: {name: ` + namespace + `, labels: {healthgate.dev/enforce: "true"}}}`
}

// state returns the flag for a cluster of brokenEdge and more.
func state(t *testing.T, more ...string) string {
	t.Helper()
	return "--state=" + write(t, "state.yaml", documents(append(more, brokenEdge())...))
}

// exemptUser is an administrator whom no gate applies to.
func exemptUser(t *testing.T) *harness.Client {
	t.Helper()
	user, err := liveCluster(t).User("backup", "system:masters")
	must(t, err)
	return user
}

// tenant returns a user who may do anything in one namespace and, if told so, read the gates and rules.
func tenant(t *testing.T, namespace string, readsGates bool) *harness.Client {
	t.Helper()
	cluster := liveCluster(t)
	const binding = `{apiVersion: rbac.authorization.k8s.io/v1, kind: %s, metadata: {name: %[2]s, namespace: %[2]s},
subjects: [{kind: User, name: %[2]s}], roleRef: {kind: ClusterRole, name: %s}}`
	must(t, cluster.Apply(t.Context(), "---\n"+documents(enforced(namespace), fmt.Sprintf(binding, "RoleBinding", namespace, "cluster-admin"))))
	if readsGates {
		must(t, cluster.Apply(t.Context(), "---\n"+fmt.Sprintf(binding, "ClusterRoleBinding", namespace, "healthgate-view")))
	}
	user, err := cluster.User(namespace)
	must(t, err)
	must(t, harness.Await(t.Context(), func() error {
		question := []string{"auth", "can-i", "list", "healthgates", "-n", namespace}
		if readsGates {
			question = []string{"auth", "can-i", "list", "healthgates", "-A"}
		}
		return user.Kubectl(t.Context(), "", question...).Err
	}))
	return user
}
