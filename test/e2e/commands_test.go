//go:build e2e

package e2e

import (
	"context"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// helm is the name that hack/tools.sh has for a major version of Helm.
type helm string

const (
	helm3 helm = "helm3"
	helm4 helm = "helm"
)

// try and tryKubectl also work while a test cleans up, when its own context has ended.
func (h helm) try(t *testing.T, args ...string) harness.Result {
	t.Helper()
	ctx := context.WithoutCancel(t.Context())
	program, err := harness.Tool(ctx, string(h), "helm")
	must(t, err)
	return harness.Run(cluster.Command(ctx, program, args...))
}

func (h helm) run(t *testing.T, args ...string) string {
	t.Helper()
	result := h.try(t, args...)
	must(t, result.Err)
	return result.Stdout
}

func tryKubectl(t *testing.T, stdin string, args ...string) harness.Result {
	t.Helper()
	return cluster.Kubectl(context.WithoutCancel(t.Context()), stdin, args...)
}

func kubectl(t *testing.T, args ...string) string {
	t.Helper()
	result := tryKubectl(t, "", args...)
	must(t, result.Err)
	return result.Stdout
}

func apply(t *testing.T, manifest string) harness.Result {
	t.Helper()
	return tryKubectl(t, manifest, "apply", "-f", "-")
}

func wantSilence(t *testing.T, got harness.Result) {
	t.Helper()
	if got.Err != nil || got.Stderr != "" {
		t.Fatalf("want a silent pass, got exit code %d and:\n%s", got.Code, got.Stderr)
	}
}

func wantWarning(t *testing.T, got harness.Result, phrases ...string) {
	t.Helper()
	wantOutcome(t, got, 0, append(phrases, "Warning: "))
}

func wantDenial(t *testing.T, got harness.Result, phrases ...string) {
	t.Helper()
	wantOutcome(t, got, 1, append(phrases, `.healthgate.dev" denied the request`))
}

func wantOutcome(t *testing.T, got harness.Result, code int, phrases []string) {
	t.Helper()
	for _, phrase := range phrases {
		if got.Code != code || !strings.Contains(got.Stderr, phrase) {
			t.Fatalf("want exit code %d and %q, got exit code %d and:\n%s", code, phrase, got.Code, got.Stderr)
		}
	}
}
