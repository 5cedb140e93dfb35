//go:build e2e

package e2e

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// change is a write of a Deployment. A creation has no old one.
type change struct{ old, wanted *appsv1.Deployment }

// editing returns a change to the Deployment "api".
func editing(t *testing.T, namespace string, edit func(*corev1.PodTemplateSpec)) change {
	t.Helper()
	old := &appsv1.Deployment{}
	must(t, cluster.API.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: "api"}, old))
	old.APIVersion, old.Kind = "apps/v1", "Deployment"
	wanted := &appsv1.Deployment{TypeMeta: old.TypeMeta, Spec: *old.Spec.DeepCopy(), ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: old.Name, Labels: old.Labels}}
	edit(&wanted.Spec.Template)
	return change{old, wanted}
}

func toJSON(t *testing.T, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	must(t, err)
	return text
}

func (c change) wantAdmitted(t *testing.T) { t.Helper(); c.askEveryone(t, false, "") }

func (c change) wantDenied(t *testing.T, phrase string) { t.Helper(); c.askEveryone(t, true, phrase) }

// askEveryone asks each replica on its own, since the API server keeps to one, and then the plugin.
func (c change) askEveryone(t *testing.T, wantDenial bool, phrase string) {
	t.Helper()
	check := func(who string, denied bool, text string) {
		t.Helper()
		if denied != wantDenial || !strings.Contains(text, phrase) {
			t.Errorf("%s: denied is %t, want %t and %q: %s", who, denied, wantDenial, phrase, text)
		}
	}
	for _, pod := range awaitPods(t, 2) {
		response := c.askReplica(t, &pod)
		check(pod.Name, !response.Allowed, fmt.Sprint(response.Result, response.Warnings))
	}
	plugin, err := harness.Plugin()
	must(t, err)
	command := cluster.Command(t.Context(), plugin, "check", "--filename=-", "--output=json")
	command.Stdin = bytes.NewReader(toJSON(t, c.wanted))
	result := harness.Run(command)
	var report struct{ Results []struct{ Decision string } }
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || len(report.Results) != 1 {
		t.Fatalf("the plugin: %+v", result)
	}
	check("the plugin", report.Results[0].Decision == "Deny", result.Stdout)
}

func (c change) askReplica(t *testing.T, pod *corev1.Pod) *admissionv1.AdmissionResponse {
	t.Helper()
	review := admissionv1.AdmissionReview{
		TypeMeta: metav1.TypeMeta{APIVersion: "admission.k8s.io/v1", Kind: "AdmissionReview"},
		Request: &admissionv1.AdmissionRequest{
			UID: "e2e", Namespace: c.wanted.Namespace, Name: c.wanted.Name, Operation: admissionv1.Create, DryRun: new(true),
			Kind:     metav1.GroupVersionKind{Group: "apps", Version: "v1", Kind: "Deployment"},
			Resource: metav1.GroupVersionResource{Group: "apps", Version: "v1", Resource: "deployments"},
		},
	}
	review.Request.UserInfo.Username = "developer"
	wanted := c.wanted
	if c.old != nil {
		wanted = c.old.DeepCopy()
		wanted.Spec = c.wanted.Spec
		review.Request.Operation, review.Request.OldObject = admissionv1.Update, runtime.RawExtension{Raw: toJSON(t, c.old)}
	}
	review.Request.Object.Raw = toJSON(t, wanted)

	config, roots := webhookConfiguration(t).Webhooks[0].ClientConfig, x509.NewCertPool()
	roots.AppendCertsFromPEM(config.CABundle)
	ports := pod.Spec.Containers[0].Ports
	port := ports[slices.IndexFunc(ports, func(p corev1.ContainerPort) bool { return p.Name == "webhook" })]
	address := net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(int(port.ContainerPort)))
	transport := &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: config.Service.Name + "." + config.Service.Namespace + ".svc"}}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "https://"+address+*config.Service.Path, bytes.NewReader(toJSON(t, review)))
	must(t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := transport.RoundTrip(request)
	must(t, err)
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&review); err != nil || review.Response == nil {
		t.Fatalf("%s answered %s: %v", pod.Name, response.Status, err)
	}
	return review.Response
}
