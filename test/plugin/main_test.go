// Package plugin tests the built kubectl-healthgate, on files and on a real API server.
package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/test/harness"
)

// installation is the one cluster of this package. The first test that needs it starts it.
var installation struct {
	once    sync.Once
	cluster *harness.Cluster
	webhook *harness.Webhook
	err     error
}

func TestMain(m *testing.M) {
	code := m.Run()
	if installation.cluster != nil {
		if err := installation.cluster.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}

func install(ctx context.Context) (err error) {
	if installation.cluster, err = harness.Start(ctx); err != nil {
		return err
	}
	cluster := installation.cluster
	if err := cluster.InstallGatewayAPI(ctx); err != nil {
		return err
	}
	if err := cluster.InstallCertManager(ctx); err != nil {
		return err
	}
	if err := cluster.Apply(ctx, brokenEdge()); err != nil {
		return err
	}
	installation.webhook, err = cluster.Install(ctx, harness.Release{Set: []string{"exempt.users={backup}"}})
	return err
}

// liveCluster holds brokenEdge, and runs the webhook.
func liveCluster(t *testing.T) *harness.Cluster {
	t.Helper()
	installation.once.Do(func() { installation.err = install(context.WithoutCancel(t.Context())) })
	must(t, installation.err)
	return installation.cluster
}

// brokenEdge is testdata/cluster.yaml, broken 12 minutes ago.
func brokenEdge() string {
	text, err := os.ReadFile("testdata/cluster.yaml")
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(text), "BROKEN_SINCE", ago(12*time.Minute))
}

func ago(age time.Duration) string { return time.Now().Add(-age).UTC().Format(time.RFC3339) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write saves a file, in a folder of its own unless the path is absolute.
func write(t testing.TB, path, content string) string {
	t.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.TempDir(), path)
	}
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func documents(all ...string) string { return strings.Join(all, "\n---\n") }

// command prepares the plugin with a kubeconfig, or with an empty one for "".
func command(t testing.TB, kubeconfig, stdin string, args ...string) *exec.Cmd {
	t.Helper()
	program, err := harness.Plugin()
	must(t, err)
	if kubeconfig == "" {
		kubeconfig = write(t, "kubeconfig", "")
	}
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env, cmd.Stdin = []string{"KUBECONFIG=" + kubeconfig, "HOME=" + t.TempDir()}, strings.NewReader(stdin)
	return cmd
}

// output is how a run of the plugin went.
type output struct {
	harness.Result
	t testing.TB
}

func offline(t testing.TB, stdin string, args ...string) output {
	t.Helper()
	return output{harness.Run(command(t, "", stdin, args...)), t}
}

func as(t *testing.T, user *harness.Client, stdin string, args ...string) output {
	t.Helper()
	return output{harness.Run(command(t, user.Kubeconfig, stdin, args...)), t}
}

func (o output) exits(code int) output {
	o.t.Helper()
	if o.Code != code {
		o.t.Fatalf("got exit code %d, want %d\nstdout:\n%s\nstderr:\n%s", o.Code, code, o.Stdout, o.Stderr)
	}
	return o
}

func (o output) printsExactly(want string) output {
	o.t.Helper()
	if want = strings.TrimPrefix(want, "\n"); o.Stdout != want {
		o.t.Errorf("got\n%s\nwant\n%s", o.Stdout, want)
	}
	return o
}

func (o output) prints(parts ...string) output {
	o.t.Helper()
	return o.holds("stdout", o.Stdout, parts)
}

func (o output) complains(parts ...string) output {
	o.t.Helper()
	return o.holds("stderr", o.Stderr, parts)
}

func (o output) holds(stream, text string, parts []string) output {
	o.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			o.t.Errorf("%s lacks %q:\n%s", stream, part, text)
		}
	}
	return o
}

func (o output) omits(parts ...string) output {
	o.t.Helper()
	for _, part := range parts {
		if text := o.Stdout + o.Stderr; strings.Contains(text, part) {
			o.t.Errorf("the output holds %q:\n%s", part, text)
		}
	}
	return o
}

// result has the fields of the results of check and of health.
type result struct {
	object.Key
	Operation, Decision string
	Findings            []struct{ Message string }
	Status, Message     string
	Serving             bool
}

func (o output) results() []result {
	o.t.Helper()
	var report struct{ Results []result }
	if err := json.Unmarshal([]byte(o.Stdout), &report); err != nil {
		o.t.Fatalf("%v\nstdout:\n%s\nstderr:\n%s", err, o.Stdout, o.Stderr)
	}
	return report.Results
}

// decides compares the decisions, in order and with blanks between.
func (o output) decides(want string) output {
	o.t.Helper()
	var got []string
	for _, r := range o.results() {
		got = append(got, r.Decision)
	}
	if strings.Join(got, " ") != want {
		o.t.Errorf("got %q, want %s:\n%s%s", got, want, o.Stdout, o.Stderr)
	}
	return o
}
