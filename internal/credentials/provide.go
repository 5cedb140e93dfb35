package credentials

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/cert"
)

const caKey = "ca.crt"

// Provide fills in the path and the caBundle of a configuration, and first issues the certificate if
// that is due. Only the leader calls it.
func (m *Manager) Provide(ctx context.Context, api coreclient.SecretsGetter, configuration *registrationv1.ValidatingWebhookConfiguration) error {
	gates := gatesClient(configuration)
	token := cmp.Or(tokenOf(gates), m.tokens.Load().current, strings.ToLower(rand.Text()))
	var bundle []byte
	if m.options.Mode != CertManager {
		var err error
		// The rules must still be updated when the Secret is lost, so the old caBundle is kept.
		bundle, err = m.bundle(ctx, api, gates)
		if err != nil && len(gates.CABundle) == 0 {
			return err
		}
		if err != nil && !errors.Is(err, ErrNotLoaded) && !apierrors.IsConflict(err) {
			slog.WarnContext(ctx, "keeping the caBundle as it is", "cause", err)
		}
	}
	for i, webhook := range configuration.Webhooks {
		if prefix, ours := prefixes[webhook.Name]; ours {
			client := &configuration.Webhooks[i].ClientConfig
			setPath(client, prefix+token)
			if bundle != nil {
				client.CABundle = bundle
			}
		}
	}
	return nil
}

// NextCheck returns how soon Provide should be called again, so that no renewal is late.
func (m *Manager) NextCheck() time.Duration { return m.options.Lifetime / 24 }

func (m *Manager) bundle(ctx context.Context, api coreclient.SecretsGetter, gates *registrationv1.WebhookClientConfig) ([]byte, error) {
	secret, err := m.loadSecret()
	if err != nil {
		return nil, err
	}
	where := address(gates)
	if m.options.Mode == SelfManaged && due(secret, where.Hostname(), m.options.Lifetime) {
		secret.Data, err = issue(where.Hostname(), m.options.Lifetime)
		if err != nil {
			return nil, fmt.Errorf("issuing a certificate: %w", err)
		}
		if _, err := api.Secrets(secret.Namespace).Update(ctx, secret, metav1.UpdateOptions{FieldManager: "healthgate"}); err != nil {
			return nil, fmt.Errorf("storing a certificate: %w", err)
		}
	}
	return m.withRetired(secret, gates.CABundle, time.Now())
}

// withRetired returns the Secret's authorities, and for a while those that they have replaced.
func (m *Manager) withRetired(secret *corev1.Secret, before []byte, now time.Time) ([]byte, error) {
	source := secret.Data[caKey]
	if len(source) == 0 {
		// A Secret of type TLS has no authority, and its own certificate serves as one.
		source = secret.Data[corev1.TLSCertKey]
	}
	authorities, err := cert.ParseCertsPEM(source)
	if err != nil {
		return nil, fmt.Errorf("the Secret %s/%s has no usable %s: %w", secret.Namespace, secret.Name, caKey, err)
	}
	retired := map[string]time.Time{}
	previous, _ := cert.ParseCertsPEM(before) // A bundle that is damaged holds nothing worth keeping.
	for _, old := range previous {
		if !slices.ContainsFunc(authorities, old.Equal) {
			since := cmp.Or(m.retired[string(old.Raw)], now)
			retired[string(old.Raw)] = since
			if now.Sub(since) < overlap {
				authorities = append(authorities, old)
			}
		}
	}
	m.retired = retired
	return cert.EncodeCertificates(authorities...)
}
