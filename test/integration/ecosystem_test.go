package integration

import (
	"os"
	"path/filepath"
	"testing"
)

func installUpstream(t *testing.T, module, pathFormat string, resources ...string) {
	t.Helper()
	must(t, cluster.InstallCRDs(t.Context(), module, pathFormat, resources...))
}

func TestMachinePoolNeedsItsControlPlane(t *testing.T) {
	const version = "cluster.x-k8s.io/v1beta2"
	installUpstream(t, "sigs.k8s.io/cluster-api@v1.14.2", "core/config/crd/bases/cluster.x-k8s.io_%s.yaml", "clusters", "machinepools")
	must(t, cluster.AwaitReady(t.Context(), "MachinePool.cluster.x-k8s.io"))
	namespace := newNamespace(t, enforcing)
	pool := custom(version, "MachinePool", namespace, "workers", `spec:
  clusterName: prod
  template:
    spec:
      clusterName: prod
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: infrastructure.example.com, kind: Pool, name: workers}`)
	workload := func(controlPlane string) string {
		return custom(version, "Cluster", namespace, "prod", "spec: {paused: false}", `status:
  initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}
  conditions:
  - `+condition("Available", "False", "NotAvailable", "the workers are down")+`
  - `+condition("ControlPlaneAvailable", controlPlane, "Checked", fault))
	}
	expect(t, cluster.Client, pool, warned, "Cluster "+namespace+"/prod is Missing")
	given(t, workload("False"))
	eventually(t, cluster.Client, pool, denied, "Cluster "+namespace+"/prod", "controlPlane", fault)
	// Broken workers do not block their own repair.
	given(t, workload("True"))
	eventually(t, cluster.Client, pool, warned, "!Cluster "+namespace)
}

// SPINKUBE_CRDS may name a folder of the real CRDs. Otherwise ones that take any content stand in.
func TestSpinAppNeedsItsExecutor(t *testing.T) {
	const group = "core.spinkube.dev"
	for kind, plural := range map[string]string{"SpinApp": "spinapps", "SpinAppExecutor": "spinappexecutors"} {
		definition := crd(group, "v1alpha1", kind, plural)
		if folder := os.Getenv("SPINKUBE_CRDS"); folder != "" {
			content, err := os.ReadFile(filepath.Join(folder, group+"_"+plural+".yaml"))
			must(t, err)
			definition = string(content)
		}
		given(t, definition)
	}
	must(t, cluster.AwaitReady(t.Context(), "SpinApp."+group))
	namespace := newNamespace(t, enforcing)
	app := custom(group+"/v1alpha1", "SpinApp", namespace, "hello", "spec: {executor: shim, image: hello, replicas: 1}")
	expect(t, cluster.Client, app, warned, "SpinAppExecutor "+namespace+"/shim is Missing")
	given(t, custom(group+"/v1alpha1", "SpinAppExecutor", namespace, "shim", "spec: {createDeployment: true}"))
	expect(t, cluster.Client, app, silent)
}

func TestKnativeRouteNeedsItsRevision(t *testing.T) {
	const version = "serving.knative.dev/v1"
	installUpstream(t, "knative.dev/serving@v0.51.0", "config/core/300-resources/%s.yaml", "revision", "route")
	must(t, cluster.AwaitReady(t.Context(), "Route.serving.knative.dev"))
	namespace := newNamespace(t, enforcing)
	shift := custom(version, "Route", namespace, "web", "spec: {traffic: [{revisionName: v2, percent: 100}]}")
	revision := func(ready string) string {
		return custom(version, "Revision", namespace, "v2", "spec: {containers: [{image: web}]}",
			"status: {observedGeneration: 1, conditions: ["+condition("Ready", ready, "Checked", fault)+"]}")
	}
	expect(t, cluster.Client, shift, warned, "Revision "+namespace+"/v2 is Missing")
	given(t, revision("False"))
	eventually(t, cluster.Client, shift, denied, fault)
	given(t, revision("True"))
	eventually(t, cluster.Client, shift, silent)
}

func TestCertificateNeedsItsIssuer(t *testing.T) {
	const version = "cert-manager.io/v1"
	namespace := newNamespace(t, enforcing)
	certificate := custom(version, "Certificate", namespace, "web", "spec: {secretName: tls, dnsNames: [example.com], issuerRef: {name: acme}}")
	issuer := func(ready string) string {
		return custom(version, "Issuer", namespace, "acme", "spec: {selfSigned: {}}", "status: {conditions: ["+condition("Ready", ready, "ErrRegisterACMEAccount", fault)+"]}")
	}
	expect(t, cluster.Client, certificate, warned, "Issuer "+namespace+"/acme is Missing")
	given(t, issuer("False"))
	// An Issuer this young may still be waiting for its Secret.
	eventually(t, cluster.Client, certificate, warned, "Progressing", fault)
	given(t, issuer("True"))
	eventually(t, cluster.Client, certificate, silent)
}
