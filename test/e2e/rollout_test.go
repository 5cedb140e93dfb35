//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// Recreate and the short deadline make a bad image take the database down within seconds.
const database = `
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: %s, name: db}
spec:
  strategy: {type: Recreate}
  progressDeadlineSeconds: %d
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: %q, imagePullPolicy: %s}]}
`

const teamGate = `
apiVersion: healthgate.dev/v1alpha1
kind: HealthGate
metadata: {namespace: %s, name: needs-db}
spec:
  match:
    kinds: [{group: apps, kind: Deployment}]
    objectSelector: {matchLabels: {app: api}}
  requires: [{group: apps, kind: Deployment, name: db}]
`

// The Deployment "api" is kubectl's, and a team's gate ties it to the database.
// "shop3" and "shop4" are Helm's, and name the database in an annotation.
func testRollouts(t *testing.T) {
	namespace := newNamespace(t, true)
	in := "--namespace=" + namespace
	shops := map[string]helm{"shop3": helm3, "shop4": helm4}
	rollOutAPI := func(t *testing.T, version string) harness.Result {
		t.Helper()
		return tryKubectl(t, "", "set", "env", "deployment/api", in, "VERSION="+version)
	}
	rollOutShop := func(t *testing.T, name, values string) harness.Result {
		t.Helper()
		return shops[name].try(t, "upgrade", "--install", name, harness.Path("test/e2e/testdata/app"), in, "--set=image="+idleImage+","+values)
	}
	// awaitVersion proves that a change was not only admitted, but runs.
	awaitVersion := func(t *testing.T, name, want string) {
		t.Helper()
		kubectl(t, "rollout", "status", "deployment/"+name, in, "--timeout=60s")
		if got := kubectl(t, "get", "deployment/"+name, in, "--output=jsonpath={.spec..env[0].value}"); got != want {
			t.Fatalf("%s runs version %q, want %q", name, got, want)
		}
	}
	startDatabase := func(t *testing.T) {
		t.Helper()
		must(t, apply(t, fmt.Sprintf(database, namespace, 600, idleImage, "IfNotPresent")).Err)
		kubectl(t, "wait", "deployment/db", in, "--for=condition=Available", "--timeout=60s")
		kubectl(t, "rollout", "status", "deployment/db", in, "--timeout=60s")
	}

	step(t, "pass while it is up", func(t *testing.T) {
		startDatabase(t)
		must(t, cluster.Apply(t.Context(), fmt.Sprintf(teamGate, namespace)))
		must(t, cluster.AwaitReady(t.Context()))
		kubectl(t, "create", "deployment", "api", in, "--image", idleImage)
		for _, version := range []string{"1", "2"} {
			wantSilence(t, rollOutAPI(t, version))
			for name := range shops {
				wantSilence(t, rollOutShop(t, name, "version="+version))
			}
			for _, name := range []string{"api", "shop3", "shop4"} {
				awaitVersion(t, name, version)
			}
		}
	})
	step(t, "are denied while it is down", func(t *testing.T) {
		must(t, apply(t, fmt.Sprintf(database, namespace, 2, "localhost/absent:1", "Never")).Err)
		kubectl(t, "wait", "deployment/db", in, "--for=condition=Available=False", "--timeout=60s")
		kubectl(t, "wait", "deployment/db", in, "--for=condition=Progressing=False", "--timeout=60s")
		wantDenial(t, rollOutAPI(t, "3"), "Deployment "+namespace+"/db is Degraded", `gate "`)
		for name := range shops {
			wantDenial(t, rollOutShop(t, name, "version=3"), "Deployment "+namespace+"/db is Degraded")
		}
	})
	step(t, "scaling passes", func(t *testing.T) {
		wantSilence(t, tryKubectl(t, "", "scale", "deployment/api", in, "--replicas=2"))
		for name := range shops {
			wantSilence(t, rollOutShop(t, name, "version=2,replicas=2"))
		}
	})
	step(t, "kubectl rollout undo and helm rollback pass", func(t *testing.T) {
		kubectl(t, "rollout", "undo", "deployment/api", in)
		for name, h := range shops {
			h.run(t, "rollback", name, "1", in)
		}
		for _, name := range []string{"api", "shop3", "shop4"} {
			awaitVersion(t, name, "1")
		}
	})
	step(t, "pass once it has recovered", func(t *testing.T) {
		startDatabase(t)
		wantSilence(t, rollOutAPI(t, "3"))
		for name := range shops {
			wantSilence(t, rollOutShop(t, name, "version=3"))
		}
		for _, name := range []string{"api", "shop3", "shop4"} {
			awaitVersion(t, name, "3")
		}
	})
}
