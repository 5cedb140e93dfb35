// Package controllers tests the built webhook beside real controllers, which run as processes on
// loopback. Traefik comes from hack/tools.sh, and the others from the folder that
// HEALTHGATE_CONTROLLERS names.
package controllers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// The tests share the cluster and run one at a time. Each starts the controllers that it needs.
var cluster *harness.Cluster

func TestMain(m *testing.M) {
	code, err := 1, setUp(context.Background())
	if err == nil {
		code = m.Run()
	}
	if cluster != nil {
		err = errors.Join(err, cluster.Stop())
	}
	if err != nil {
		fmt.Println(err)
		code = 1
	}
	os.Exit(code)
}

func setUp(ctx context.Context) (err error) {
	cluster, err = harness.Start(ctx)
	if err != nil {
		return err
	}
	err = errors.Join(cluster.InstallGatewayAPI(ctx, "grpcroutes", "tlsroutes", "backendtlspolicies"), cluster.InstallCertManager(ctx))
	if err != nil {
		return err
	}
	// Failing closed makes a call that went wrong show as an error, not as a pass.
	_, err = cluster.Install(ctx, harness.Release{Set: []string{"webhook.failurePolicy=Fail", "webhook.timeoutSeconds=20"}})
	if err != nil {
		return err
	}
	return cluster.AwaitReady(ctx, "HTTPRoute.gateway.networking.k8s.io", "Certificate.cert-manager.io")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func apply(t *testing.T, format string, args ...any) {
	t.Helper()
	must(t, cluster.Apply(t.Context(), "---\n"+fmt.Sprintf(format, args...)))
}

func enforce(t *testing.T, namespace string) {
	t.Helper()
	apply(t, `{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {healthgate.dev/enforce: "true"}}}`, namespace)
}
