package controllers

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/healthgate/healthgate/test/harness"
)

const argoSettings = `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, namespace: argocd, labels: {app.kubernetes.io/part-of: argocd}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret, namespace: argocd}, stringData: {server.secretkey: unused}}
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: default, namespace: argocd}
spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}]}
`

// startArgoCD starts Redis, the repo-server, and the application controller under its stock account.
func startArgoCD(t *testing.T) {
	t.Helper()
	ctx, program := t.Context(), fromFolder(t, "argocd")
	apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: argocd}}")
	must(t, cluster.Kubectl(ctx, "", "apply", "--server-side", "--namespace=argocd", "--filename="+fromFolder(t, "argocd.yaml")).Err)
	must(t, harness.Await(ctx, func() error { return cluster.Apply(ctx, "---\n"+argoSettings) }))
	account, err := cluster.ServiceAccount(ctx, "argocd", "argocd-application-controller")
	must(t, err)

	redisPort, repoPort, scratch := freePort(t), freePort(t), t.TempDir()
	run(t, account, fromFolder(t, "redis-server"), "--bind", loopback, "--port", redisPort, "--save", "", "--dir", scratch)
	start := func(component string, args ...string) {
		run(t, account, "env", append([]string{
			"PATH=" + os.Getenv("PATH"), "TMPDIR=" + scratch, "ARGOCD_ASK_PASS_SOCK=" + filepath.Join(scratch, "socket"),
			"ARGOCD_BINARY_NAME=" + component, "ARGOCD_FAKE_IN_CLUSTER=true", "ARGOCD_GPG_ENABLED=false",
			program, "--redis=" + loopback + ":" + redisPort, "--metrics-port=" + freePort(t), "--loglevel=warn",
		}, args...)...)
	}
	start("argocd-repo-server", "--address="+loopback, "--port="+repoPort, "--metrics-address="+loopback, "--disable-tls", "--revision-cache-expiration=1s")
	start("argocd-application-controller", "--namespace=argocd", "--repo-server="+loopback+":"+repoPort, "--repo-server-plaintext",
		"--app-resync=2", "--app-resync-jitter=0")
}

// reportPodsReady stands in for a kubelet. A pod with the image "broken" never starts.
func reportPodsReady(t *testing.T, namespace string) {
	t.Helper()
	pods := cluster.Clientset.CoreV1().Pods(namespace)
	go wait.UntilWithContext(t.Context(), func(ctx context.Context) {
		pending, err := pods.List(ctx, metav1.ListOptions{FieldSelector: "status.phase=Pending"})
		if err != nil {
			return
		}
		for _, pod := range pending.Items {
			if pod.Spec.Containers[0].Image != "broken" {
				pod.Status.Phase = corev1.PodRunning
				pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}}
				_, _ = pods.UpdateStatus(ctx, &pod, metav1.UpdateOptions{}) // the next round tries again
			}
		}
	}, 200*time.Millisecond)
}

// argoApp is an Application that deploys "api" from a git repository, under a gate that requires "db".
type argoApp struct {
	t                     *testing.T
	namespace, repository string
}

func newArgoApp(t *testing.T, namespace, syncPolicy string) argoApp {
	t.Helper()
	app := argoApp{t, namespace, t.TempDir()}
	enforce(t, namespace)
	reportPodsReady(t, namespace)
	app.setDatabase("db:1")
	awaitField(t, namespace, "deployment/db", ".status.availableReplicas", "1")
	apply(t, `apiVersion: healthgate.dev/v1alpha1
kind: HealthGate
metadata: {name: needs-db, namespace: %s}
spec:
  match: {kinds: [{group: apps, kind: Deployment}], objectSelector: {matchLabels: {app: api}}}
  requires: [{group: apps, kind: Deployment, name: db}]
`, namespace)
	must(t, cluster.AwaitReady(t.Context()))
	app.git("init", "--initial-branch=main")
	first := app.commit("api:1", "config-1")
	apply(t, `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %[1]s, namespace: argocd}
spec:
  project: default
  source: {repoURL: "file://%[2]s", path: ., targetRevision: main}
  destination: {server: "https://kubernetes.default.svc", namespace: %[1]s}
  syncPolicy: %[3]s
`, namespace, app.repository, syncPolicy)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(cluster.Kubectl(context.WithoutCancel(t.Context()), "", "get", "application", namespace, "--namespace=argocd", "--output=jsonpath={.status}").Stdout)
		}
	})
	app.awaitShipped(first, "api:1", "config-1")
	return app
}

func (a argoApp) git(args ...string) string {
	a.t.Helper()
	cmd := exec.CommandContext(a.t.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.test"}, args...)...)
	cmd.Dir, cmd.Env = a.repository, []string{"GIT_CONFIG_NOSYSTEM=1"}
	result := harness.Run(cmd)
	must(a.t, result.Err)
	return result.Stdout
}

func (a argoApp) head() string { return a.git("log", "-1", "--format=format:%H") }

func (a argoApp) deployment(image, configMap string) string {
	return fmt.Sprintf(`apiVersion: apps/v1
kind: Deployment
metadata: {name: api, namespace: %s, labels: {app: api}}
spec:
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec: {containers: [{name: api, image: %q, envFrom: [{configMapRef: {name: %s}}]}]}
`, a.namespace, image, configMap)
}

func (a argoApp) commit(image, configMap string) (revision string) {
	a.t.Helper()
	manifests := fmt.Appendf(nil, "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\n---\n%s", configMap, a.deployment(image, configMap))
	must(a.t, os.WriteFile(filepath.Join(a.repository, "api.yaml"), manifests, 0o600))
	a.git("add", ".")
	a.git("commit", "--message=Deploy "+image)
	return a.head()
}

func (a argoApp) setDatabase(image string) {
	a.t.Helper()
	apply(a.t, `apiVersion: apps/v1
kind: Deployment
metadata: {name: db, namespace: %s}
spec:
  progressDeadlineSeconds: 2
  strategy: {type: Recreate}
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: %q}]}}
`, a.namespace, image)
}
