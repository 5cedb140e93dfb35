//go:build e2e

package e2e

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

const (
	ownIdleImage, imageOne, imageTwo = "localhost/idle:dev", "localhost/idle:v1", "localhost/idle:v2"

	soakFor     = 30 * time.Second
	outageGrace = 2 * time.Minute
)

// The pods take their environment from a ConfigMap, so they can be made to crash under the same spec.
const workload = `
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: %[1]s, name: %[2]s, labels: {app: %[2]s}}
spec:
  replicas: %[3]d
  selector: {matchLabels: {app: %[2]s}}
  template:
    metadata: {labels: {app: %[2]s, chart: "1"}}
    spec: {containers: [{name: main, image: %[4]q, envFrom: [{configMapRef: {name: %[2]s, optional: true}}]}]}
`

const promotionGate = `
apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata: {name: promotion}
spec:
  match:
    kinds: [{group: apps, kind: Deployment}]
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}
  requires: [{group: apps, kind: Deployment, namespace: %s, name: api, healthyFor: %s, sameImages: true}]
`

// The other scenarios run while the outage's two minutes pass.
func TestHistory(t *testing.T) {
	if idleImage != ownIdleImage {
		t.Skip("needs the images of hack/cluster.sh")
	}
	install(t, helm4)
	shop, closed, staging, production := newNamespace(t, true), newNamespace(t, true), newNamespace(t, false), newNamespace(t, true)
	must(t, cluster.Apply(t.Context(), fmt.Sprintf(workload, staging, "api", 0, imageOne)))
	for _, namespace := range []string{shop, closed, production} {
		must(t, cluster.Apply(t.Context(), fmt.Sprintf(workload, namespace, "api", 1, idleImage)))
	}
	must(t, cluster.Apply(t.Context(), fmt.Sprintf(workload, shop, "db", 1, idleImage)))
	must(t, cluster.Apply(t.Context(), fmt.Sprintf(teamGate, shop)+"---"+fmt.Sprintf(promotionGate, production, staging, soakFor)))
	must(t, cluster.AwaitReady(t.Context()))
	idleSince := time.Now()
	awaitRollout(t, shop, "db")
	restartDatabase(t, shop, crashing)
	downSince := time.Now()

	rollOut := func(t *testing.T, namespace, image string) change {
		t.Helper()
		return editing(t, namespace, func(pods *corev1.PodTemplateSpec) { pods.Spec.Containers[0].Image = image })
	}
	underChart := func(t *testing.T, image, chart string) change {
		t.Helper()
		c := rollOut(t, closed, image)
		c.wanted.Spec.Template.Labels["chart"] = chart
		return c
	}
	perform := func(t *testing.T, c change, args ...string) {
		t.Helper()
		must(t, tryKubectl(t, string(toJSON(t, c.wanted)), append(args, "--filename=-")...).Err)
		awaitRollout(t, c.wanted.Namespace, "api")
	}
	wantPromotable := func(t *testing.T) {
		t.Helper()
		rollOut(t, production, imageOne).wantAdmitted(t)
		rollOut(t, production, "localhost/idle:untried").wantDenied(t, "does not run")
		editing(t, production, func(pods *corev1.PodTemplateSpec) {
			pods.Spec.Containers[0].Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("1Gi")}
		}).wantAdmitted(t)
	}
	const down = "/db is Degraded"

	t.Run("an outage does not count at once", func(t *testing.T) { rollOut(t, shop, imageOne).wantAdmitted(t) })
	t.Run("a revert under a newer chart label passes, and going forward again does not", func(t *testing.T) {
		awaitRollout(t, closed, "api")
		perform(t, underChart(t, imageOne, "2"), "replace")
		must(t, cluster.Apply(t.Context(), fmt.Sprintf(database, closed, 2, "localhost/absent:1", "Never")+"---"+fmt.Sprintf(teamGate, closed)))
		must(t, cluster.AwaitReady(t.Context()))
		kubectl(t, "wait", "deployment/db", "--namespace", closed, "--for=condition=Progressing=False", "--timeout=60s")
		rollOut(t, closed, imageTwo).wantDenied(t, down)
		underChart(t, idleImage, "3").wantAdmitted(t)
		perform(t, underChart(t, idleImage, "3"), "replace")
		underChart(t, imageOne, "2").wantDenied(t, down)
	})
	t.Run("a staging without pods certifies nothing", func(t *testing.T) {
		time.Sleep(time.Until(idleSince.Add(soakFor + time.Second)))
		rollOut(t, production, imageOne).wantDenied(t, "does not run "+imageOne)
	})
	t.Run("scaling does not restart a soak", func(t *testing.T) {
		scale := func(replicas string) {
			kubectl(t, "scale", "deployment/api", "--namespace", staging, "--replicas", replicas)
			awaitRollout(t, staging, "api")
		}
		scale("1")
		started := time.Now()
		rollOut(t, production, imageOne).wantDenied(t, "required")
		time.Sleep(time.Until(started.Add(soakFor * 2 / 3)))
		scale("2")
		time.Sleep(time.Until(started.Add(soakFor + 2*time.Second)))
		rollOut(t, production, imageOne).wantAdmitted(t)
	})
	t.Run("an image stays promotable after staging moves on, and a hotfix is not held", func(t *testing.T) {
		perform(t, rollOut(t, staging, imageTwo), "replace")
		rollOut(t, production, imageTwo).wantDenied(t, "required")
		wantPromotable(t)
	})

	step(t, "both replicas restart", restartReplicas)
	t.Run("the soak is remembered", wantPromotable)
	t.Run("going forward is still denied", func(t *testing.T) { underChart(t, imageOne, "4").wantDenied(t, down) })
	t.Run("a deleted Deployment is created again under a closed gate", func(t *testing.T) {
		healing := change{wanted: underChart(t, idleImage, "3").wanted}
		kubectl(t, "delete", "deployment/api", "--namespace", closed)
		healing.wantAdmitted(t)
		perform(t, healing, "create")
		stranger := change{wanted: healing.wanted.DeepCopy()}
		stranger.wanted.Name = "stranger"
		stranger.wantDenied(t, down)
	})
	t.Run("kubectl replace --force loses nothing", func(t *testing.T) { perform(t, rollOut(t, closed, imageTwo), "replace", "--force") })

	wantOutage := func(t *testing.T) {
		t.Helper()
		// The watches, and the stored history that the plugin reads, get time to go wrong.
		time.Sleep(2 * time.Second)
		rollOut(t, shop, imageOne).wantDenied(t, down)
		wantDenial(t, tryKubectl(t, "", "set", "image", "deployment/api", "main="+imageOne, "--namespace", shop, "--dry-run=server"), down)
	}
	t.Run("an outage counts after two minutes", func(t *testing.T) {
		time.Sleep(time.Until(downSince.Add(outageGrace + 5*time.Second)))
		wantOutage(t)
	})
	t.Run("and after an annotation", func(t *testing.T) {
		kubectl(t, "annotate", "deployment/db", "--namespace", shop, "note=looking")
		wantOutage(t)
	})
	t.Run("and after its pod is deleted", func(t *testing.T) {
		restartDatabase(t, shop, crashing)
		wantOutage(t)
	})
	t.Run("and after a recovery of five seconds", func(t *testing.T) {
		restartDatabase(t, shop, running)
		time.Sleep(5 * time.Second)
		rollOut(t, shop, imageOne).wantAdmitted(t)
		restartDatabase(t, shop, crashing)
		wantOutage(t)
	})
	t.Run("and after both replicas restart", func(t *testing.T) {
		restartReplicas(t)
		wantOutage(t)
	})
}

func awaitRollout(t *testing.T, namespace, name string) {
	t.Helper()
	kubectl(t, "rollout", "status", "deployment/"+name, "--namespace", namespace, "--timeout=60s")
}

// restartReplicas ends both at once, so that only what is stored survives.
func restartReplicas(t *testing.T) {
	kubectl(t, "delete", "pods", inRelease, "--selector=app.kubernetes.io/component=webhook")
	awaitPods(t, 2)
	kubectl(t, "wait", "pods", inRelease, "--selector=app.kubernetes.io/component=webhook", "--for=condition=Ready", "--timeout=60s")
}

// memoryLimit is a value of GOMEMLIMIT. A Go program exits at once on a malformed one.
type memoryLimit string

const running, crashing memoryLimit = "off", "malformed"

func restartDatabase(t *testing.T, namespace string, limit memoryLimit) {
	t.Helper()
	in := "--namespace=" + namespace
	must(t, cluster.Apply(t.Context(), fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {namespace: %s, name: db}\ndata: {GOMEMLIMIT: %q}", namespace, limit)))
	kubectl(t, "delete", "pods", in, "--selector=app=db")
	if limit == crashing {
		kubectl(t, "wait", "pods", in, "--selector=app=db", "--for=jsonpath={.status.containerStatuses[0].lastState.terminated.exitCode}=2", "--timeout=60s")
	}
	kubectl(t, "wait", "deployment/db", in, fmt.Sprint("--for=condition=Available=", limit == running), "--timeout=60s")
}
