package plugin

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"
)

// waiting starts a wait on the live cluster. The first function blocks until it has printed a line
// that holds a text, and the second returns the rest of the output of a wait that ended well.
func waiting(t *testing.T, stdin string, args ...string) (expect func(string), end func() string) {
	t.Helper()
	cmd := command(t, liveCluster(t).Kubeconfig, stdin, append([]string{"wait", "--interval=50ms", "--timeout=1m"}, args...)...)
	pipe, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	lines := bufio.NewReader(pipe)
	expect = func(text string) {
		t.Helper()
		if line, err := lines.ReadString('\n'); !strings.Contains(line, text) {
			t.Fatalf("got %q and %v, want a line with %q", line, err, text)
		}
	}
	return expect, func() string {
		t.Helper()
		rest, err := io.ReadAll(lines)
		must(t, err)
		must(t, cmd.Wait())
		return string(rest)
	}
}

func TestWaitEndsOnceTheManifestsWouldPass(t *testing.T) {
	cluster := liveCluster(t)
	must(t, cluster.Apply(t.Context(), gateway("mended", 80)+accepted(false, "port in use")))
	expect, end := waiting(t, route("web", "mended"), "-n", "prod", "-f-")
	expect("HTTPRoute prod/web: Gateway infra/mended is Degraded")
	must(t, cluster.SetStatus(t.Context(), gateway("mended", 80)+accepted(true, "")))
	// A log gets no line for a look that brings no news.
	if got, want := end(), "Allow  HTTPRoute prod/web (create)\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWaitFollowsAnObjectUntilItHasBeenHealthyForLongEnough(t *testing.T) {
	cluster := liveCluster(t)
	expect, end := waiting(t, "", "-n", "infra", "gateway/late", "--healthy-for=3s")
	expect("Gateway infra/late is Missing")
	must(t, cluster.Apply(t.Context(), gateway("late", 80)))
	expect("Gateway infra/late is Progressing")
	since := time.Now().Truncate(time.Second)
	must(t, cluster.SetStatus(t.Context(), gateway("late", 80)+acceptedSince(true, "", since.Format(time.RFC3339))))
	if got := end(); !strings.HasSuffix(got, "Gateway infra/late is Healthy\n") || time.Since(since) < 3*time.Second {
		t.Errorf("got %q after %s", got, time.Since(since))
	}
}

func TestWaitTimesOut(t *testing.T) {
	files := state(t)
	offline(t, route("web", "edge"), "wait", files, "-f-", "--timeout=300ms", "--interval=50ms").exits(1).prints("Gateway infra/edge").complains("timed out after 300ms")
	offline(t, route("web", "gone"), "wait", files, "-f-", "--timeout=0").exits(0).prints("Warn ")
	offline(t, route("web", "gone"), "wait", files, "-f-", "--timeout=0", "--fail-on=warn").exits(1).prints("is Missing")
	offline(t, "", "wait", files, "-n", "infra", "gtw/internal", "--timeout=0", "--healthy-for=10m").exits(0)
	offline(t, "", "wait", files, "-n", "infra", "gtw/internal", "--timeout=0", "--healthy-for=15m").exits(1).prints("is Healthy for 12m of the 15m required")
	offline(t, "", "wait", files, "gateways", "-l", "app=none", "--timeout=0").exits(1).prints("no object is selected yet")
}
