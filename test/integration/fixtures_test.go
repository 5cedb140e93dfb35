package integration

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/test/harness"
)

const (
	routeKind = "HTTPRoute.gateway.networking.k8s.io"
	// fault is the message of everything that is broken.
	fault = "the pool is gone"
)

var (
	enforcing  = map[string]string{"healthgate.dev/enforce": "true"}
	production = map[string]string{"env": "prod"}
)

func newNamespace(t *testing.T, labels map[string]string) string {
	t.Helper()
	namespace := corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-", Labels: labels}}
	must(t, cluster.API.Create(t.Context(), &namespace))
	return namespace.Name
}

func condition(kind, status, reason, message string) string {
	return fmt.Sprintf("{type: %s, status: %q, reason: %s, message: %q, lastTransitionTime: %q}", kind, status, reason, message, time.Now().UTC().Format(time.RFC3339))
}

func gateway(namespace, name string, healthy bool) string {
	conditions := condition("Accepted", "False", "InvalidParameters", fault)
	if healthy {
		conditions = condition("Accepted", "True", "Accepted", "") + ", " + condition("Programmed", "True", "Programmed", "")
	}
	return fmt.Sprintf(`
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: %s, name: %s}
spec: {gatewayClassName: example, listeners: [{name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}]}
status: {conditions: [%[3]s], listeners: [{name: http, attachedRoutes: 0, supportedKinds: [], conditions: [%[3]s]}]}
`, namespace, name, conditions)
}

// route takes what else its metadata holds, as YAML fields.
func route(namespace, parentRef string, metadata ...string) string {
	return fmt.Sprintf(`
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {%s}
spec: {parentRefs: [{name: %s}]}
`, strings.Join(append(metadata, "name: web", "namespace: "+namespace), ", "), parentRef)
}

// twoGateways returns an enforcing namespace with the Gateways "good" and "bad".
func twoGateways(t *testing.T) string {
	t.Helper()
	namespace := newNamespace(t, enforcing)
	given(t, gateway(namespace, "good", true), gateway(namespace, "bad", false))
	eventually(t, cluster.Client, route(namespace, "bad"), denied, fault)
	return namespace
}

func deployment(namespace, name, image string, metadata ...string) string {
	return fmt.Sprintf(`
apiVersion: apps/v1
kind: Deployment
metadata: {%s}
spec:
  selector: {matchLabels: {app: %[2]s}}
  template: {metadata: {labels: {app: %[2]s}}, spec: {containers: [{name: main, image: %[3]q}]}}
`, strings.Join(append(metadata, "name: "+name, "namespace: "+namespace), ", "), name, image)
}

// crd defines a namespaced kind that takes any content. Names are further fields of spec.names.
func crd(group, version, kind, plural string, names ...string) string {
	return fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]s.%[2]s}
spec:
  group: %[2]s
  scope: Namespaced
  names: {%[3]s}
  versions:
  - {name: %[4]s, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`, plural, group, strings.Join(append(names, "kind: "+kind, "plural: "+plural), ", "), version)
}

// custom returns an object. Fields are its top-level fields past the metadata.
func custom(apiVersion, kind, namespace, name string, fields ...string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {namespace: %q, name: %s}\n%s\n", apiVersion, kind, namespace, name, strings.Join(fields, "\n"))
}

func own(kind, namespace, name, spec string) string {
	return custom(v1alpha1.GroupVersion.String(), kind, namespace, name, "spec: "+spec)
}

// newUser returns a user who may write routes, Deployments and HealthGates in a namespace.
func newUser(t *testing.T, name, namespace string) *harness.Client {
	t.Helper()
	user, err := cluster.User(name)
	must(t, err)
	grant(t, name, namespace, `{apiGroups: [gateway.networking.k8s.io, apps, healthgate.dev], resources: [httproutes, deployments, healthgates], verbs: [create, patch]}`)
	return user
}

// grant gives a user one RBAC rule in a namespace, or in all, and waits until it holds.
func grant(t *testing.T, user, namespace, rule string) {
	t.Helper()
	kind, name := "Role", "grant-"+strings.ToLower(rand.Text())
	if namespace == "" {
		kind = "ClusterRole"
	}
	const rbac = "rbac.authorization.k8s.io/v1"
	given(t, custom(rbac, kind, namespace, name, "rules: ["+rule+"]"), custom(rbac, kind+"Binding", namespace, name,
		"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: "+kind+", name: "+name+"}", fmt.Sprintf("subjects: [{kind: User, name: %q}]", user)))

	var granted rbacv1.PolicyRule
	must(t, yaml.Unmarshal([]byte(rule), &granted))
	resource, subresource, _ := strings.Cut(granted.Resources[0], "/")
	asked := &authorizationv1.ResourceAttributes{Namespace: namespace, Verb: granted.Verbs[0], Group: granted.APIGroups[0], Resource: resource, Subresource: subresource}
	if len(granted.ResourceNames) > 0 {
		asked.Name = granted.ResourceNames[0]
	}
	await(t, func() error {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: user, ResourceAttributes: asked}}
		if err := cluster.API.Create(t.Context(), review); err != nil || !review.Status.Allowed {
			return fmt.Errorf("not yet granted: %w", err)
		}
		return nil
	})
}

// awaitCondition waits until a gate or rule has a Ready condition with a reason and a phrase.
func awaitCondition(t *testing.T, kind, namespace, name, reason, phrase string) {
	t.Helper()
	await(t, func() error {
		stored := &unstructured.Unstructured{}
		stored.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind))
		var typed v1alpha1.HealthGate
		if err := cluster.API.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, stored); err != nil {
			return err
		}
		must(t, runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, &typed))
		ready := meta.FindStatusCondition(typed.Status.Conditions, v1alpha1.ConditionReady)
		if ready == nil || ready.ObservedGeneration != typed.Generation || ready.Reason != reason || !strings.Contains(ready.Message, phrase) ||
			(ready.Status == metav1.ConditionTrue) != (reason == v1alpha1.ReasonActive) {
			return fmt.Errorf("%s %s has %v, want %s and %q", kind, name, ready, reason, phrase)
		}
		return nil
	})
}
