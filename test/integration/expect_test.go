package integration

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

const (
	silent = "Allow"
	warned = "Warn"
	denied = "Deny"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, check func() error) {
	t.Helper()
	must(t, harness.Await(t.Context(), check))
}

// read returns what the webhook decided, and all that it said. Any other error is its own decision.
func read(answer harness.Answer) (decision, text string) {
	switch text = strings.Join(answer.Warnings, "\n"); {
	case answer.Denied():
		return denied, answer.Err.Error() + text
	case answer.Err != nil:
		return "Error", answer.Err.Error()
	case text != "":
		return warned, text
	}
	return silent, ""
}

// differs says how an answer is not the wanted one. A phrase that begins with "!" must be absent.
func differs(answer harness.Answer, want string, phrases ...string) error {
	got, text := read(answer)
	if got != want {
		return fmt.Errorf("got %s, want %s: %s", got, want, text)
	}
	for _, phrase := range phrases {
		if phrase, banned := strings.CutPrefix(phrase, "!"); strings.Contains(text, phrase) == banned {
			return fmt.Errorf("says %q: %t, in: %s", phrase, banned, text)
		}
	}
	return nil
}

// expect holds the very next answer to a manifest, in a dry run, to a decision.
func expect(t *testing.T, as *harness.Client, manifest, want string, phrases ...string) {
	t.Helper()
	must(t, differs(as.Submit(t.Context(), manifest, client.DryRunAll), want, phrases...))
}

// eventually is expect for what comes from a watch. It still bears no false denial on the way.
func eventually(t *testing.T, as *harness.Client, manifest, want string, phrases ...string) {
	t.Helper()
	await(t, func() error {
		answer := as.Submit(t.Context(), manifest, client.DryRunAll)
		if answer.Denied() && want != denied {
			t.Fatalf("a false denial: %v", answer.Err)
		}
		return differs(answer, want, phrases...)
	})
}

// given applies manifests, with their statuses.
func given(t *testing.T, manifests ...string) {
	t.Helper()
	must(t, cluster.Apply(t.Context(), stream(manifests)))
}

// during applies manifests until the test ends.
func during(t *testing.T, manifests ...string) {
	t.Helper()
	t.Cleanup(func() {
		must(t, cluster.Delete(context.WithoutCancel(t.Context()), stream(manifests)))
	})
	given(t, manifests...)
}

func kubectl(t *testing.T, args ...string) string {
	t.Helper()
	result := cluster.Kubectl(t.Context(), "", args...)
	must(t, result.Err)
	return result.Stdout
}

// metric returns the value of a series, or 0 if there is none.
func metric(t *testing.T, of *harness.Webhook, series string) float64 {
	t.Helper()
	text, err := of.Metrics(t.Context())
	must(t, err)
	_, sample, _ := strings.Cut(text, "\n"+series+" ")
	sample, _, _ = strings.Cut(sample, "\n")
	value, _ := strconv.ParseFloat(sample, 64)
	return value
}

// stream begins with a separator, so that manifests in JSON are read as YAML too.
func stream(manifests []string) string { return "---\n" + strings.Join(manifests, "\n---\n") }
