package main

import (
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/internal/credentials"
	"github.com/healthgate/healthgate/internal/serving"
)

// minLifetime leaves a renewed certificate the time to be trusted before the old one expires.
const minLifetime = 15 * time.Second

type flags struct {
	serving.Options
	kubeconfig string
	logLevel   slog.Level
}

func (f *flags) register(command *cobra.Command) {
	shared, own := command.PersistentFlags(), command.Flags()
	shared.StringVar(&f.kubeconfig, "kubeconfig", "", "path of a kubeconfig, to run outside a pod")
	shared.StringVar(&f.Installation.Namespace, "namespace", "healthgate-system", "namespace of the lease and the TLS Secret; nothing in it is gated")

	own.StringVar(&f.Credentials.Configuration, "webhook-configuration", "healthgate", "name of the ValidatingWebhookConfiguration")
	own.StringVar(&f.Lease, "lease", "healthgate", "name of the leader's Lease")
	own.StringVar((*string)(&f.Credentials.Mode), "tls-mode", string(credentials.SelfManaged), "self-managed, cert-manager or existing-secret")
	own.StringVar(&f.Credentials.Secret, "tls-secret", "healthgate-tls", "name of the Secret that holds the certificate")
	own.DurationVar(&f.Credentials.Lifetime, "certificate-lifetime", 365*24*time.Hour, "lifetime of a self-managed certificate")
	own.StringVar(&f.ClientCAFile, "client-ca-file", "", "demand a client certificate signed by this authority")

	own.StringVar(&f.Host, "host", "", "address on which the webhook listens (default: all)")
	own.IntVar(&f.Port, "port", 9443, "port on which the webhook listens")
	own.StringVar(&f.MetricsAddress, "metrics-address", ":8080", "address of /metrics")
	own.StringVar(&f.ProbeAddress, "probe-address", ":8081", "address of /readyz and /healthz")
	own.DurationVar(&f.ShutdownDelay, "shutdown-delay", 5*time.Second, "how long to go on serving after SIGTERM")
	own.TextVar(&f.logLevel, "log-level", slog.LevelInfo, "debug, info, warn or error")

	own.StringArrayVar(&f.Installation.Exempt.Users, "exempt-user", nil, "a user that no gate applies to; may be repeated")
	own.StringArrayVar(&f.Installation.Exempt.Groups, "exempt-group", nil, "a group that no gate applies to; may be repeated")
	own.BoolVar(&f.Installation.WarnOnly, "warn-only", false, "turn every denial into a warning")
}

func (f *flags) complete() error {
	f.Credentials.Namespace = f.Installation.Namespace
	if modes := []credentials.Mode{credentials.SelfManaged, credentials.CertManager, credentials.ExistingSecret}; !slices.Contains(modes, f.Credentials.Mode) {
		return fmt.Errorf("--tls-mode is %q, not one of %q", f.Credentials.Mode, modes)
	}
	if f.Credentials.Lifetime < minLifetime {
		return fmt.Errorf("--certificate-lifetime is %s; the least is %s", f.Credentials.Lifetime, minLifetime)
	}
	return nil
}
