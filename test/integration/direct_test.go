package integration

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/test/harness"
)

// callDirectly posts to the webhook, past the API server. The code is 0 if the call failed.
func callDirectly(t *testing.T, to *harness.Webhook, path, body string, certificates ...tls.Certificate) (code int, answer string) {
	t.Helper()
	_, ca, err := to.Endpoint(t.Context())
	must(t, err)
	config := &tls.Config{RootCAs: x509.NewCertPool(), Certificates: certificates}
	config.RootCAs.AppendCertsFromPEM(ca)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "https://"+to.Address+path, strings.NewReader(body))
	must(t, err)
	// With this, a body that is refused unread is never sent.
	request.Header.Set("Expect", "100-continue")
	response, err := (&http.Transport{TLSClientConfig: config, DisableKeepAlives: true, ExpectContinueTimeout: time.Minute}).RoundTrip(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(content)
}

func secretPath(t *testing.T, of *harness.Webhook) string {
	t.Helper()
	endpoint, _, err := of.Endpoint(t.Context())
	must(t, err)
	parsed, err := url.Parse(endpoint)
	must(t, err)
	return parsed.Path
}

// review is the creation of an object by a cluster administrator.
func review(t *testing.T, manifest string) string {
	t.Helper()
	obj, err := yaml.YAMLToJSON([]byte(manifest))
	must(t, err)
	return fmt.Sprintf(`{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {"uid": "1", "operation": "CREATE",
		"userInfo": {"username": "admin", "groups": ["system:masters"]}, "object": %s}}`, obj)
}

func TestACallerWithoutThePathLearnsAndCausesNothing(t *testing.T) {
	namespace := twoGateways(t)
	forged, secret := review(t, route(namespace, "bad")), secretPath(t, webhook)
	const reads = `healthgate_live_reads_total{result="ok"}`
	before := metric(t, webhook, reads)
	for _, guess := range []string{"/", "/validate", "/gates/", "/config/", secret[:len(secret)-1], secret + "a", "/" + path.Base(secret)} {
		if code, answer := callDirectly(t, webhook, guess, forged); code != http.StatusNotFound || strings.Contains(answer, namespace) {
			t.Errorf("%s: got %d %s", guess, code, answer)
		}
	}
	if metric(t, webhook, reads) != before {
		t.Error("a forged call made a live read")
	}
	if code, answer := callDirectly(t, webhook, secret, forged); code != http.StatusOK || !strings.Contains(answer, fault) {
		t.Errorf("with the path: got %d %s", code, answer)
	}
	awaitEvents(t, namespace, 1)

	metrics, err := webhook.Metrics(t.Context())
	if err != nil || strings.Contains(metrics+webhook.Log(), path.Base(secret)) {
		t.Errorf("the path is in the log or the metrics: %v", err)
	}
}

func TestBadReviewsGetAClearError(t *testing.T) {
	secret := secretPath(t, webhook)
	if code, answer := callDirectly(t, webhook, secret, `{"kind": `); code != http.StatusBadRequest || !strings.Contains(answer, "malformed") {
		t.Errorf("got %d %s", code, answer)
	}
	if code, answer := callDirectly(t, webhook, secret, strings.Repeat(" ", admission.MaxReviewBytes+1)); code != http.StatusRequestEntityTooLarge || !strings.Contains(answer, "8 MiB") {
		t.Errorf("got %d %s", code, answer)
	}
}

func TestClientCertificatesCanBeDemanded(t *testing.T) {
	trusted, stranger := clientCertificate(t), clientCertificate(t)
	file := filepath.Join(t.TempDir(), "ca.crt")
	authority, err := cert.EncodeCertificates(trusted.Leaf)
	must(t, err)
	must(t, os.WriteFile(file, authority, 0o600))
	body := review(t, deployment("default", "shop", "shop"))
	restartWith(t, "--client-ca-file="+file)
	for name, certificates := range map[string][]tls.Certificate{"trusted": {trusted}, "stranger": {stranger}, "none": nil} {
		if code, answer := callDirectly(t, webhook, secretPath(t, webhook), body, certificates...); (code == http.StatusOK) != (name == "trusted") {
			t.Errorf("%s: got %d %s", name, code, answer)
		}
	}
}

func clientCertificate(t *testing.T) tls.Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	leaf, err := cert.NewSelfSignedCACert(cert.Config{CommonName: rand.Text()}, key)
	must(t, err)
	return tls.Certificate{Certificate: [][]byte{leaf.Raw}, PrivateKey: key, Leaf: leaf}
}
