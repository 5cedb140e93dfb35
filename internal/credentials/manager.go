// Package credentials manages how the API server and the webhook authenticate each other: the
// serving certificate, and the secret token in the webhook's path.
package credentials

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/kinds"
)

// The webhooks of the chart's ValidatingWebhookConfiguration.
const (
	GatesWebhook    = "gates.healthgate.dev"
	ReleasesWebhook = "releases.healthgate.dev"
	DeletesWebhook  = "deletes.healthgate.dev"
	ConfigWebhook   = "config.healthgate.dev"
)

// Mode says who issues the certificate.
type Mode string

// The modes.
const (
	SelfManaged    Mode = "self-managed"
	CertManager    Mode = "cert-manager"
	ExistingSecret Mode = "existing-secret"
)

// overlap is how long a replaced path or certificate stays good, so that every replica and every
// API server can move to the new one.
const overlap = time.Minute

// ErrNotLoaded says that an object has not been listed yet.
var ErrNotLoaded = errors.New("not loaded yet")

var (
	secrets        = &kinds.Info{GroupKind: kinds.Secret, Version: "v1", Plural: "secrets", Namespaced: true}
	configurations = &kinds.Info{
		GroupKind: schema.GroupKind{Group: registrationv1.GroupName, Kind: "ValidatingWebhookConfiguration"},
		Version:   "v1", Plural: "validatingwebhookconfigurations",
	}
)

// Options name the objects that hold the credentials.
type Options struct {
	Mode                             Mode
	Namespace, Secret, Configuration string
	// Lifetime is that of a self-managed certificate.
	Lifetime time.Duration
}

// Manager follows the TLS Secret and the webhook configuration, on every replica.
type Manager struct {
	options               Options
	wake                  cluster.Signal
	secret, configuration *cluster.Mirror
	tokens                atomic.Pointer[tokens]
	served                servedCertificate
	// retired holds since when each certificate of the caBundle has been gone from the Secret.
	retired map[string]time.Time
}

// NewManager returns a manager that calls changed when either object does.
func NewManager(options Options, changed func()) *Manager {
	m := &Manager{options: options, wake: cluster.NewSignal()}
	both := func() { m.wake.Raise(); changed() }
	m.secret, m.configuration = cluster.NewMirror(both), cluster.NewMirror(both)
	m.tokens.Store(&tokens{})
	return m
}

// Run returns when ctx ends.
func (m *Manager) Run(ctx context.Context, client *cluster.Client) {
	go client.Follow(ctx, cluster.Collection{Kind: secrets, Namespace: m.options.Namespace, Name: m.options.Secret}, m.secret)
	go client.Follow(ctx, cluster.Collection{Kind: configurations, Name: m.options.Configuration}, m.configuration)
	logged := ""
	m.wake.Loop(ctx, func() time.Duration {
		var bundle []byte
		if configuration, err := m.Configuration(); err == nil {
			client := gatesClient(configuration)
			bundle = client.CABundle
			m.tokens.Store(m.tokens.Load().next(tokenOf(client), time.Now()))
		}
		secret, err := m.loadSecret()
		again := time.Hour
		if err == nil {
			again, err = m.served.offer(secret, bundle, time.Now())
		}
		if err != nil && err.Error() != logged && !errors.Is(err, ErrNotLoaded) {
			slog.WarnContext(ctx, "waiting for a certificate", "cause", err)
		}
		logged = fmt.Sprint(err)
		return again
	})
}

// Ready returns why the API server could not call this replica, or nil.
func (m *Manager) Ready() error {
	switch {
	case m.served.current.Load() == nil:
		return errors.New("there is no certificate")
	case m.tokens.Load().current == "":
		return errors.New("the webhook configuration has no path")
	case m.options.Mode != CertManager && !m.served.trusted.Load():
		// cert-manager's injector may be down, or waiting for this release to be ready.
		return errors.New("the webhook configuration's caBundle does not hold the certificate")
	}
	return nil
}

// Configuration returns the webhook configuration as it was last seen.
func (m *Manager) Configuration() (*registrationv1.ValidatingWebhookConfiguration, error) {
	configuration, err := load[registrationv1.ValidatingWebhookConfiguration](m.configuration)
	if err == nil && gatesClient(configuration) == nil {
		err = errors.New("it has no webhook " + GatesWebhook)
	}
	if err != nil {
		return nil, fmt.Errorf("ValidatingWebhookConfiguration %s: %w", m.options.Configuration, err)
	}
	return configuration, nil
}

func (m *Manager) loadSecret() (*corev1.Secret, error) {
	secret, err := load[corev1.Secret](m.secret)
	if err != nil {
		return nil, fmt.Errorf("the Secret %s/%s: %w", m.options.Namespace, m.options.Secret, err)
	}
	return secret, nil
}

func load[T any](mirror *cluster.Mirror) (*T, error) {
	objects, loaded := mirror.Objects()
	if !loaded {
		return nil, ErrNotLoaded
	} else if len(objects) == 0 {
		return nil, errors.New("it does not exist")
	}
	value := new(T)
	return value, objects[0].Decode(value)
}

func gatesClient(configuration *registrationv1.ValidatingWebhookConfiguration) *registrationv1.WebhookClientConfig {
	for i, webhook := range configuration.Webhooks {
		if webhook.Name == GatesWebhook {
			return &configuration.Webhooks[i].ClientConfig
		}
	}
	return nil
}
