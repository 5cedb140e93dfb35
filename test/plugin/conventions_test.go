package plugin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func TestHelpAndVersion(t *testing.T) {
	for _, name := range []string{"check", "explain", "status", "wait", "override", "health", "test", "import argocd", "doctor"} {
		offline(t, "", append(strings.Fields(name), "--help")...).exits(0).prints("Usage:\n  kubectl healthgate "+name, "Examples:")
	}
	offline(t, "", "version").exits(0).prints("kubectl-healthgate ")
	offline(t, "", "completion", "bash").exits(0).prints("__start_kubectl-healthgate")
}

func TestKubectlRunsAndCompletesThePlugin(t *testing.T) {
	cluster := liveCluster(t)
	kubectl, err := harness.Tool(t.Context(), "kubernetes", "kubectl")
	must(t, err)
	plugin, err := harness.Plugin()
	must(t, err)
	path := strings.Join([]string{filepath.Dir(plugin), filepath.Dir(kubectl), harness.Path("hack"), os.Getenv("PATH")}, string(os.PathListSeparator))
	run := func(args ...string) output {
		cmd := cluster.Command(t.Context(), kubectl, args...)
		cmd.Env = append(cmd.Env, "PATH="+path)
		return output{harness.Run(cmd), t}.exits(0)
	}
	run("healthgate", "health", "-n", "infra", "gateway/edge").prints("Degraded")
	run("__complete", "healthgate", "expl").prints("explain")
	run("__complete", "healthgate", "explain", "httpr").prints("httproutes.gateway.networking.k8s.io\n")
	run("__complete", "healthgate", "explain", "-n", "infra", "gtw/e").prints("gtw/edge\n").omits("internal")
	run("__complete", "healthgate", "status", "-n", "sta").prints("staging\n")
	run("__complete", "healthgate", "explain", "-o", "").prints("mermaid\n")
}

func TestTheNamespaceIsTheContexts(t *testing.T) {
	user, err := liveCluster(t).User("settled", "system:masters")
	must(t, err)
	must(t, user.Kubectl(t.Context(), "", "config", "set-context", "--current", "--namespace=prod").Err)
	as(t, user, route("web", "edge"), "check", "-f-").exits(1).prints("HTTPRoute prod/web")
}
