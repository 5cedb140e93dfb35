//go:build e2e

// Package e2e tests the chart in real pods. Run it with "make e2e".
//
// Each test installs healthgate and removes it again, so none may run beside another. No Gateway
// controller runs: the tests write the status that one would.
package e2e

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

var (
	cluster   *harness.Client
	image     = os.Getenv("E2E_IMAGE")
	idleImage = cmp.Or(os.Getenv("E2E_IDLE_IMAGE"), "registry.k8s.io/pause:3.10")
)

func TestMain(m *testing.M) {
	if err := connect(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
}

func connect() (err error) {
	kubeconfig := os.Getenv("KUBECONFIG")
	if kubeconfig == "" || !strings.Contains(image, ":") {
		return errors.New(`run these tests with "make e2e"; they need KUBECONFIG, and E2E_IMAGE with a tag`)
	}
	if cluster, err = harness.Connect(kubeconfig, os.Getenv("KUBECACHEDIR")); err != nil {
		return err
	}
	err = cluster.API.Get(context.Background(), client.ObjectKey{Name: harness.Name}, &admissionv1.ValidatingWebhookConfiguration{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return cmp.Or(err, errors.New("healthgate is installed in this cluster, and these tests would remove it"))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// step runs a subtest on which the following ones build.
func step(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	if !t.Run(name, test) {
		t.FailNow()
	}
}
