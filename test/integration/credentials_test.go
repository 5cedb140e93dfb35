package integration

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"github.com/healthgate/healthgate/test/harness"
)

const expiryMetric = "healthgate_certificate_expiry_timestamp_seconds"

// The test plays cert-manager: it writes the Secret, and injects its authority some time later.
func TestCertManagerOwnsTheSecretAndTheBundle(t *testing.T) {
	restartWith(t, "--tls-mode=cert-manager")
	chain, key, err := cert.GenerateSelfSignedCertKeyWithOptions(cert.SelfSignedCertKeyOptions{Host: "127.0.0.1", MaxAge: 48 * time.Hour})
	must(t, err)
	before := metric(t, webhook, expiryMetric)
	configurations := cluster.Clientset.AdmissionregistrationV1().ValidatingWebhookConfigurations()

	underTraffic(t, func() {
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: harness.Namespace, Name: "healthgate-tls"}, Data: map[string][]byte{"tls.crt": chain, "tls.key": key}}
		must(t, cluster.API.Update(t.Context(), secret))
		if code, answer := callDirectly(t, webhook, "/", ""); code != http.StatusNotFound {
			t.Errorf("before the injection, a new connection gets %s", answer)
		}

		configuration, err := configurations.Get(t.Context(), harness.Name, metav1.GetOptions{})
		must(t, err)
		bundle := slices.Concat(configuration.Webhooks[0].ClientConfig.CABundle, chain)
		for i := range configuration.Webhooks {
			configuration.Webhooks[i].ClientConfig.CABundle = bundle
		}
		_, err = configurations.Update(t.Context(), configuration, metav1.UpdateOptions{})
		must(t, err)
		await(t, func() error {
			if metric(t, webhook, expiryMetric) == before {
				return errors.New("the old certificate is still served")
			}
			return nil
		})
		if _, kept, err := webhook.Endpoint(t.Context()); err != nil || !bytes.Equal(kept, bundle) {
			t.Errorf("the leader has changed the caBundle: %v", err)
		}
	})
}

func TestThePathCanBeChanged(t *testing.T) {
	old, next := secretPath(t, webhook), "/gates/"+strings.Repeat("0f", 16)
	// A call may reach the new path before the replica has heard of it.
	underTraffic(t, func() {
		kubectl(t, "patch", "validatingwebhookconfiguration", harness.Name, "--type=json",
			`--patch=[{"op": "replace", "path": "/webhooks/0/clientConfig/url", "value": "https://`+webhook.Address+next+`"}]`)
		kubectl(t, "wait", "validatingwebhookconfiguration", harness.Name,
			"--for=jsonpath={.webhooks[1].clientConfig.url}=https://"+webhook.Address+strings.Replace(next, "gates", "config", 1))
	}, "Error")
	for _, path := range []string{old, next} {
		if code, answer := callDirectly(t, webhook, path, review(t, deployment("default", "shop", "shop"))); code != http.StatusOK {
			t.Errorf("got %d %s", code, answer)
		}
	}
}
