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
func (k *Keeper) Provide(ctx context.Context, api coreclient.SecretsGetter, configuration *registrationv1.ValidatingWebhookConfiguration) error {
	gates := gatesClient(configuration)
	token := cmp.Or(tokenOf(gates), k.tokens.Load().current, strings.ToLower(rand.Text()))
	var bundle []byte
	if k.options.Mode != CertManager {
		var err error
		// A Secret that is lost must not keep the rules from following the gates.
		if bundle, err = k.bundle(ctx, api, gates); err != nil && len(gates.CABundle) == 0 {
			return err
		} else if err != nil && !errors.Is(err, ErrNotLoaded) && !apierrors.IsConflict(err) {
			slog.WarnContext(ctx, "keeping the caBundle as it is", "cause", err)
		}
	}
	for i, webhook := range configuration.Webhooks {
		if prefix, ours := prefixes[webhook.Name]; ours {
			client := &configuration.Webhooks[i].ClientConfig
			if setPath(client, prefix+token); bundle != nil {
				client.CABundle = bundle
			}
		}
	}
	return nil
}

// NextCheck returns how soon Provide should be called again, so that no renewal is late.
func (k *Keeper) NextCheck() time.Duration { return k.options.Lifetime / 24 }

func (k *Keeper) bundle(ctx context.Context, api coreclient.SecretsGetter, gates *registrationv1.WebhookClientConfig) ([]byte, error) {
	secret, err := k.loadSecret()
	if err != nil {
		return nil, err
	}
	where := address(gates)
	if k.options.Mode == SelfManaged && due(secret, where.Hostname(), k.options.Lifetime) {
		if secret.Data, err = issue(where.Hostname(), k.options.Lifetime); err != nil {
			return nil, fmt.Errorf("issuing a certificate: %w", err)
		}
		if _, err := api.Secrets(secret.Namespace).Update(ctx, secret, metav1.UpdateOptions{FieldManager: "healthgate"}); err != nil {
			return nil, fmt.Errorf("storing a certificate: %w", err)
		}
	}
	return k.withRetired(secret, gates.CABundle, time.Now())
}

// withRetired returns the Secret's authorities, and for a while those that they have replaced.
func (k *Keeper) withRetired(secret *corev1.Secret, before []byte, now time.Time) ([]byte, error) {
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
			since := cmp.Or(k.retired[string(old.Raw)], now)
			if retired[string(old.Raw)] = since; now.Sub(since) < overlap {
				authorities = append(authorities, old)
			}
		}
	}
	k.retired = retired
	return cert.EncodeCertificates(authorities...)
}
