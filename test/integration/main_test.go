// Package integration tests the built webhook behind a real API server.
package integration

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// The tests share these and run one at a time. Each undoes what it does outside its namespaces.
var (
	cluster *harness.Cluster
	webhook *harness.Webhook
	// auditLog is where the API server records the writes of routes.
	auditLog string
)

func TestMain(m *testing.M) {
	code := 1
	dir, err := os.MkdirTemp("", "healthgate-audit-")
	if auditLog = filepath.Join(dir, "audit.log"); err == nil {
		err = setUp(context.Background())
	}
	if err == nil {
		code = m.Run()
	}
	if code != 0 && webhook != nil {
		log := webhook.Log()
		fmt.Println(log[max(0, len(log)-6000):])
	}
	if cluster != nil {
		err = errors.Join(err, cluster.Stop(), os.RemoveAll(dir))
	}
	if err != nil {
		fmt.Println(err)
		code = 1
	}
	os.Exit(code)
}

func setUp(ctx context.Context) (err error) {
	policy := harness.Path("test/integration/testdata/audit.yaml")
	if cluster, err = harness.Start(ctx, "--audit-policy-file="+policy, "--audit-log-path="+auditLog); err != nil {
		return err
	}
	// Failing closed makes a call that went wrong show as an error, not as a pass.
	release := harness.Release{Set: []string{"webhook.failurePolicy=Fail", "webhook.timeoutSeconds=20"}}
	if webhook, err = cluster.Install(ctx, release); err != nil {
		return err
	}
	if err := errors.Join(cluster.InstallGatewayAPI(ctx, "grpcroutes"), cluster.InstallCertManager(ctx)); err != nil {
		return err
	}
	class := custom("gateway.networking.k8s.io/v1", "GatewayClass", "", "example", "spec: {controllerName: example.com/gateway}",
		"status: {conditions: ["+condition("Accepted", "True", "Accepted", "")+"]}")
	if err := cluster.Apply(ctx, class); err != nil {
		return err
	}
	return cluster.AwaitReady(ctx, routeKind, "Certificate.cert-manager.io")
}
