//go:build e2e

package e2e

import (
	"encoding/pem"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

const serviceHost = harness.Name + "." + harness.Namespace + ".svc"

func TestSelfManagedCertificateIsRenewedUnnoticed(t *testing.T) {
	namespace := twoGateways(t)
	install(t, helm4, "webhook.failurePolicy=Fail", "tls.lifetime=24s")
	first := secretExpiry(t, "healthgate-tls")

	wantUnnoticed(t, namespace, func() {
		awaitServing(t, func(expiry time.Time) bool { return expiry.After(first) })
		// From here on, the first certificate would fail any new connection.
		time.Sleep(time.Until(first) + time.Second)
		reconnect(t, namespace)
	})
}

func TestExistingSecretIsReplacedUnnoticed(t *testing.T) {
	namespace := twoGateways(t)
	ensureReleaseNamespace(t)
	old, next := selfSigned(t, time.Hour), selfSigned(t, 2*time.Hour)
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: harness.Namespace, Name: "mine"}, Type: corev1.SecretTypeTLS, Data: old}
	must(t, cluster.API.Create(t.Context(), secret))
	t.Cleanup(func() { kubectl(t, "delete", "secret/mine", inRelease) })
	install(t, helm4, "webhook.failurePolicy=Fail", "tls.mode=existing-secret", "tls.existingSecret=mine")

	wantUnnoticed(t, namespace, func() {
		secret.Data = next
		must(t, cluster.API.Update(t.Context(), secret))
		reconnect(t, namespace)
		awaitServing(t, secretExpiry(t, "mine").Equal)
		reconnect(t, namespace)
	})
}

// selfSigned returns the data of a TLS Secret, with a CA of its own.
func selfSigned(t *testing.T, lifetime time.Duration) map[string][]byte {
	t.Helper()
	// The certificate starts an hour ago.
	chain, key, err := cert.GenerateSelfSignedCertKeyWithOptions(cert.SelfSignedCertKeyOptions{Host: serviceHost, MaxAge: time.Hour + lifetime})
	must(t, err)
	leaf, ca := pem.Decode(chain)
	return map[string][]byte{"tls.crt": pem.EncodeToMemory(leaf), "tls.key": key, "ca.crt": ca}
}

func secretExpiry(t *testing.T, name string) time.Time {
	t.Helper()
	var secret corev1.Secret
	must(t, cluster.API.Get(t.Context(), client.ObjectKey{Namespace: harness.Namespace, Name: name}, &secret))
	certificates, err := cert.ParseCertsPEM(secret.Data["tls.crt"])
	must(t, err)
	return certificates[0].NotAfter
}

// awaitServing waits until each pod, with no restart, reports a certificate with a wanted expiry.
func awaitServing(t *testing.T, wanted func(expiry time.Time) bool) {
	t.Helper()
	for _, pod := range awaitPods(t, 2) {
		must(t, harness.Await(t.Context(), func() error {
			metrics, err := cluster.Clientset.CoreV1().Pods(harness.Namespace).ProxyGet("http", pod.Name, "8080", "/metrics", nil).DoRaw(t.Context())
			if err != nil {
				return err
			}
			_, sample, _ := strings.Cut(string(metrics), "\nhealthgate_certificate_expiry_timestamp_seconds ")
			sample, _, _ = strings.Cut(sample, "\n")
			if seconds, err := strconv.ParseFloat(sample, 64); err != nil || !wanted(time.Unix(int64(seconds), 0)) {
				return fmt.Errorf("%s serves a certificate that expires at %q", pod.Name, sample)
			}
			return nil
		}))
	}
	awaitPods(t, 2)
}

// reconnect sends more calls at once than the API server has connections for. Those that are
// already open would hide a bad certificate.
func reconnect(t *testing.T, namespace string) {
	t.Helper()
	var burst sync.WaitGroup
	for range 32 {
		burst.Go(func() {
			var got tally
			got.send(t.Context(), namespace, "bad")
			wantNone(t, "in a burst", append(got.wrong, got.failed...))
		})
	}
	burst.Wait()
}
