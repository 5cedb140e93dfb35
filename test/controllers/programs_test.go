package controllers

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

const (
	folderVariable    = "HEALTHGATE_CONTROLLERS"
	certManagerModule = "github.com/cert-manager/cert-manager"
	loopback          = "127.0.0.1"
)

// run starts a controller, which ends with the test.
func run(t *testing.T, user *harness.Client, program string, args ...string) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	cmd := exec.CommandContext(t.Context(), program, args...)
	// Nothing is inherited, so that it finds no other cluster and no credentials.
	cmd.Env = []string{"KUBECONFIG=" + user.Kubeconfig, "HOME=" + t.TempDir()}
	cmd.Stdout, cmd.Stderr = log, log
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // the end of the test has killed it
		must(t, log.Close())
		if t.Failed() {
			output, _ := os.ReadFile(log.Name())
			t.Logf("%s:\n%s", filepath.Base(program), output[max(0, len(output)-3000):])
		}
	})
}

// fromConda returns a program that only conda-forge has.
func fromConda(t *testing.T, tool, program string) string {
	t.Helper()
	path, err := harness.Tool(t.Context(), tool, program)
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s needs micromamba: %v", program, err)
	}
	must(t, err)
	return path
}

// fromFolder returns a file that whoever runs the tests has supplied.
func fromFolder(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv(folderVariable)
	if folder == "" {
		t.Skipf("set %s to a folder with %s", folderVariable, name)
	}
	return filepath.Join(folder, name)
}

func freePort(t *testing.T) string {
	t.Helper()
	address, err := harness.FreeAddress()
	must(t, err)
	_, port, err := net.SplitHostPort(address)
	must(t, err)
	return port
}

// ports are those that a controller accepts for listeners.
type ports struct{ http, https string }

func addClass(t *testing.T, name, controller string) {
	t.Helper()
	apply(t, "{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: %s}, spec: {controllerName: %s}}", name, controller)
}

func startTraefik(t *testing.T) ports {
	t.Helper()
	p := ports{freePort(t), freePort(t)}
	run(t, cluster.Client, fromConda(t, "traefik", "traefik"),
		"--global.checknewversion=false", "--global.sendanonymoususage=false",
		"--entrypoints.web.address="+loopback+":"+p.http, "--entrypoints.websecure.address="+loopback+":"+p.https,
		"--providers.kubernetesgateway.statusaddress.ip="+loopback, "--providers.providersthrottleduration=100ms")
	addClass(t, "traefik", "traefik.io/gateway-controller")
	awaitField(t, "", "gatewayclass/traefik", `.status.conditions[?(@.type=="Accepted")].status`, "True")
	return p
}

// startContour starts Contour, with no Envoy, for the Gateway "edge" in a namespace.
func startContour(t *testing.T, namespace string) ports {
	t.Helper()
	crds, err := os.ReadFile(fromFolder(t, "contour-crds.yaml"))
	must(t, err)
	must(t, cluster.Apply(t.Context(), string(crds)))
	config := filepath.Join(t.TempDir(), "contour.yaml")
	must(t, os.WriteFile(config, fmt.Appendf(nil, "gateway: {gatewayRef: {namespace: %s, name: edge}}", namespace), 0o600))
	args := []string{
		"serve", "--config-path=" + config, "--kubeconfig=" + cluster.Kubeconfig, "--insecure", "--disable-leader-election",
		"--disable-feature=tlsroutes", "--disable-feature=tcproutes", "--disable-feature=backendtlspolicies",
		"--ingress-status-address=" + loopback,
	}
	for _, server := range []string{"xds", "debug-http", "http", "health", "stats"} {
		args = append(args, "--"+server+"-address="+loopback, "--"+server+"-port="+freePort(t))
	}
	addClass(t, "contour", "projectcontour.io/gateway-controller")
	run(t, cluster.Client, fromFolder(t, "contour"), args...)
	return ports{"80", "443"}
}

// startCertManager starts its controller with no more rights than its own chart gives it.
func startCertManager(t *testing.T) {
	t.Helper()
	ctx, program := t.Context(), fromFolder(t, "cert-manager")
	must(t, cluster.InstallCRDs(ctx, certManagerModule, "deploy/crds/%s.yaml",
		"cert-manager.io_certificaterequests", "acme.cert-manager.io_orders", "acme.cert-manager.io_challenges"))
	module, err := harness.ModuleDir(ctx, certManagerModule)
	must(t, err)
	helm, err := harness.Tool(ctx, "helm", "helm")
	must(t, err)
	rights := harness.Run(cluster.Command(ctx, helm, "template", "cert-manager", filepath.Join(module, "deploy/charts/cert-manager"),
		"--namespace=kube-system", "--show-only=templates/rbac.yaml", "--show-only=templates/serviceaccount.yaml"))
	must(t, rights.Err)
	must(t, cluster.Apply(ctx, rights.Stdout))
	account, err := cluster.ServiceAccount(ctx, "kube-system", "cert-manager")
	must(t, err)
	run(t, account, program, "--kubeconfig="+account.Kubeconfig, "--leader-elect=false", "--enable-gateway-api",
		"--metrics-listen-address="+loopback+":"+freePort(t), "--internal-healthz-listen-address="+loopback+":"+freePort(t))
}

// startWorkloadControllers makes pods and EndpointSlices. With no node, the pods stay pending.
func startWorkloadControllers(t *testing.T) {
	t.Helper()
	run(t, cluster.Client, fromConda(t, "node", "kube-controller-manager"), "--kubeconfig="+cluster.Kubeconfig,
		"--controllers=deployment,replicaset,endpointslice", "--use-service-account-credentials", "--leader-elect=false", "--secure-port=0")
}
