package credentials

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// trustDelay lets every API server take up a changed caBundle.
const trustDelay = 2 * time.Second

// servedCertificate moves to the Secret's certificate only once the API server would accept it.
type servedCertificate struct {
	current atomic.Pointer[tls.Certificate]
	// trusted says that current verifies against the caBundle.
	trusted atomic.Bool

	candidate    *x509.Certificate
	trustedSince time.Time
}

// Certificate is a tls.Config's GetCertificate.
func (m *Manager) Certificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if current := m.served.current.Load(); current != nil {
		return current, nil
	}
	return nil, errors.New("there is no certificate yet")
}

// Expiry returns when the certificate being served expires, or the zero time.
func (m *Manager) Expiry() time.Time {
	if current := m.served.current.Load(); current != nil {
		return current.Leaf.NotAfter
	}
	return time.Time{}
}

func keyPair(secret *corev1.Secret) (*tls.Certificate, error) {
	pair, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
	if err != nil {
		return nil, fmt.Errorf("the Secret %s/%s has no usable tls.crt and tls.key: %w", secret.Namespace, secret.Name, err)
	}
	return &pair, nil
}

// offer serves the Secret's certificate if it is time to, and returns how soon to call it again.
func (s *servedCertificate) offer(secret *corev1.Secret, bundle []byte, now time.Time) (again time.Duration, err error) {
	defer func() { s.trusted.Store(trusts(bundle, s.current.Load(), now)) }()
	offered, err := keyPair(secret)
	current := s.current.Load()
	if err != nil || current != nil && bytes.Equal(bytes.Join(current.Certificate, nil), bytes.Join(offered.Certificate, nil)) {
		return overlap, err
	}
	if trusts(bundle, current, now) {
		if !trusts(bundle, offered, now) {
			s.candidate = nil
			return trustDelay, nil
		}
		if !offered.Leaf.Equal(s.candidate) {
			s.candidate, s.trustedSince = offered.Leaf, now
		}
		if left := trustDelay - now.Sub(s.trustedSince); left > 0 {
			return left, nil
		}
	}
	s.current.Store(offered)
	slog.Info("serving a new certificate", "expires", offered.Leaf.NotAfter)
	return overlap, nil
}

func trusts(bundle []byte, pair *tls.Certificate, now time.Time) bool {
	if pair == nil {
		return false
	}
	options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool(), CurrentTime: now}
	options.Roots.AppendCertsFromPEM(bundle)
	for _, der := range pair.Certificate[1:] {
		if intermediate, err := x509.ParseCertificate(der); err == nil {
			options.Intermediates.AddCert(intermediate)
		}
	}
	_, err := pair.Leaf.Verify(options)
	return err == nil
}
