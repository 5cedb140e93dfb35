package plugin

import (
	"testing"
	"time"
)

func TestServerDryRunNeedsRightsInOneNamespace(t *testing.T) {
	user := tenant(t, "pipeline", false)
	ask := func(manifest string, more ...string) output {
		t.Helper()
		return as(t, user, manifest, append([]string{"check", "--server-dry-run", "-n", "pipeline", "-f-"}, more...)...)
	}
	as(t, user, route("web", "edge"), "check", "-n", "pipeline", "-f-").exits(2).complains("--server-dry-run")
	as(t, user, route("web", "edge"), "wait", "-n", "pipeline", "-f-").exits(2).complains("--server-dry-run")
	as(t, user, route("web", "edge"), "wait", "--server-dry-run", "-n", "pipeline", "-f-", "--timeout=0").exits(1).prints("Gateway infra/edge")

	ask(route("web", "edge")).exits(1).prints("Deny   HTTPRoute pipeline/web (create)", "Gateway infra/edge", `(gate "enforce")`)
	ask(documents(route("web", "edge"), route("admin", "internal")), "-ojson").exits(1).decides("Deny Allow").prints(`"enforce"`)
	if got := user.Kubectl(t.Context(), "", "get", "httproutes", "-n", "pipeline", "-oname"); got.Err != nil || got.Stdout != "" {
		t.Errorf("got %q, %v, want no routes", got.Stdout, got.Err)
	}

	must(t, user.Kubectl(t.Context(), route("web", "internal"), "apply", "--server-side", "--field-manager=other", "-n", "pipeline", "-f-").Err)
	ask(route("web", "edge")).exits(1).prints("Deny   HTTPRoute pipeline/web (update)")
	saved := user.Kubectl(t.Context(), "", "get", "httproute/web", "-n", "pipeline", "-oyaml", "--show-managed-fields")
	ask(saved.Stdout).exits(0).prints("Allow  HTTPRoute pipeline/web (update)")

	ask(route("web", "internal") + "  hostnames: [NOT_A_HOST]\n").exits(2).complains("spec.hostnames")
	as(t, user, route("web", "edge"), "check", "--server-dry-run", "-n", "prod", "-f-").exits(2).complains("forbidden").omits("--server-dry-run")
}

func TestServerDryRunShowsWarnings(t *testing.T) {
	as(t, liveCluster(t).Client, route("web", "edge"), "check", "--server-dry-run", "-n", "staging", "-f-", "--fail-on=warn").
		exits(1).prints("Warn   HTTPRoute staging/web (create)", "Gateway infra/edge")
}

func TestServerDryRunRefusesWhatItCannotAnswer(t *testing.T) {
	for _, flag := range []string{state(t), "--at=2030-01-01T00:00:00Z"} {
		offline(t, route("web", "edge"), "check", "--server-dry-run", flag, "-f-").exits(2).complains("server-dry-run")
	}
	offline(t, "", "wait", "--server-dry-run", "gateway/edge").exits(2).complains("--server-dry-run applies to manifests")
}

func TestCheckAtAsksAboutAnotherMoment(t *testing.T) {
	offline(t, route("web", "edge"), "check", state(t), "-n", "prod", "-f-", "--at", ago(-5*time.Hour)).prints("Degraded for 5h")
	offline(t, route("web", "edge"), "check", state(t), "-f-", "--at=tomorrow").exits(2).complains("--at", "tomorrow")
}
