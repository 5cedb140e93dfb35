package plugin

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/test/harness"
)

func TestInputAsPeopleHaveIt(t *testing.T) {
	first, second := route("web", "edge"), route("admin", "internal")
	asJSON := func(manifest string) string {
		text, err := yaml.YAMLToJSON([]byte(manifest))
		must(t, err)
		return string(text)
	}
	both := documents(first, second)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(both, "\n", "\r\n"))
	must(t, err)
	files := state(t)
	for name, text := range map[string]string{
		"empty documents": documents("", "# Source: chart/templates/none.yaml", first, "", "null", second, ""),
		"CRLF":            strings.ReplaceAll(both, "\n", "\r\n"),
		"bare CR":         strings.ReplaceAll(both, "\n", "\r"),
		"document ends":   first + "\n...\n" + second + "\n...\n",
		"byte-order mark": "\ufeff" + both,
		"UTF-16":          utf16,
		"JSON stream":     asJSON(first) + "\n" + asJSON(second),
		"List":            `{"apiVersion": "v1", "kind": "List", "items": [` + asJSON(first) + "," + asJSON(second) + "]}",
	} {
		t.Run(name, func(t *testing.T) {
			offline(t, text, "check", files, "-f-", "-ojson").exits(1).decides("Deny Allow")
			offline(t, "", "check", files, "-f", write(t, "routes.txt", text), "-ojson").exits(1).decides("Deny Allow")
			offline(t, "", "health", "--state", write(t, "state.yaml", text), "httproutes").exits(0).prints("default/web", "default/admin")
		})
	}

	t.Run("folders", func(t *testing.T) {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "a.yaml"), first)
		write(t, filepath.Join(dir, "README.md"), "not: [a manifest")
		write(t, filepath.Join(dir, "below", "b.json"), asJSON(second))
		offline(t, "", "check", files, "-f", dir, "-ojson").decides("Deny")
		offline(t, "", "check", files, "-Rf", dir, "-ojson").decides("Deny Allow")
		write(t, filepath.Join(dir, "kustomization.yaml"), "namespace: prod\nresources: [a.yaml]")
		offline(t, "", "check", files, "-k", dir).exits(1).prints("HTTPRoute prod/web")
		offline(t, "", "check", files, "-f", filepath.Join(dir, "[ab].yaml"), "-ojson").decides("Deny")
	})
	t.Run("kustomize's files", func(t *testing.T) {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "a.yaml"), second)
		bare := write(t, filepath.Join(dir, "kustomization.yaml"), "resources: [a.yaml]")
		write(t, filepath.Join(dir, "base", "Kustomization"), "resources: []")
		write(t, filepath.Join(dir, "part", "kustomization.yml"), "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component")
		write(t, filepath.Join(dir, "flux", "kustomization.yaml"), "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps}")
		offline(t, "", "check", files, "-Rf", dir, "-ojson").exits(0).decides("Allow Allow").complains("kustomization.yaml and 1 more", "with -k")
		offline(t, "", "health", "--state", dir, "httproutes").exits(0).prints("default/admin")
		offline(t, "", "check", files, "-f", bare).exits(2).complains("with -k")
	})
	t.Run("a URL", func(t *testing.T) {
		dir := filepath.Dir(write(t, "routes.yaml", second+"\n...\n"+first))
		server := httptest.NewServer(http.FileServer(http.Dir(dir)))
		defer server.Close()
		offline(t, "", "check", files, "-f", server.URL+"/routes.yaml", "-ojson").exits(1).decides("Allow Deny")
		offline(t, "", "check", files, "-f", server.URL+"/absent.yaml").exits(2).complains("404 Not Found")
	})
	t.Run("a selector", func(t *testing.T) {
		labelled := strings.Replace(second, "metadata:", "metadata:\n  labels: {app: admin}", 1)
		offline(t, documents(first, labelled), "check", files, "-f-", "-l", "app=admin", "-ojson").exits(0).decides("Allow")
	})
	t.Run("helm template", func(t *testing.T) {
		rendered, err := harness.Render(t.Context())
		must(t, err)
		offline(t, rendered, "check", files, "-f-").exits(0).prints("ClusterHealthGate enforce (create)", ", 0 denied")
	})
}

func TestABadFileIsNamedAndTheRestIsChecked(t *testing.T) {
	good := write(t, "good.yaml", route("web", "edge"))
	line := strings.Count(documents(route("a", "internal"), "kind: Secret"), "\n") + 3
	syntaxError := fmt.Sprintf("bad.yaml: document 2 (after HTTPRoute a): error converting YAML to JSON: yaml: line %d:", line)
	for name, c := range map[string]struct{ text, want string }{
		"syntax":         {documents(route("a", "internal"), "kind: Secret\ndata: hunter2\n  oops: 1"), syntaxError},
		"no kind":        {"apiVersion: v1\ndata: {password: hunter2}", "bad.yaml: document 1: Object 'Kind' is missing"},
		"no version":     {"kind: Secret\nmetadata: {name: a}", "bad.yaml: document 1: it has no apiVersion"},
		"no name":        {documents(route("a", "internal"), "apiVersion: v1\nkind: Secret"), "bad.yaml: document 2 (after HTTPRoute a): it has no metadata.name"},
		"a bad label":    {"apiVersion: v1\nkind: Secret\nmetadata: {name: a, labels: {version: 1}}", "bad.yaml: document 1: json: cannot unmarshal number"},
		"a kind's case":  {"apiVersion: apps/v1\nkind: deployment\nmetadata: {name: a}", `bad.yaml: document 1: the kind "deployment" is spelled Deployment`},
		"a gate's field": {"apiVersion: healthgate.dev/v1alpha1\nkind: HealthGate\nmetadata: {name: a}\nspec: {actions: {degrade: Warn}}", "HealthGate has no field spec.actions.degrade"},
		"a gate's value": {"apiVersion: healthgate.dev/v1alpha1\nkind: HealthGate\nmetadata: {name: a}\nspec: {actions: {degraded: deny}}", `spec.actions.degraded is "deny", not one of [`},
		"no object":      {"- a\n- b", "bad.yaml: document 1: "},
	} {
		t.Run(name, func(t *testing.T) {
			bad := write(t, "bad.yaml", c.text)
			offline(t, "", "check", state(t), "-f", bad, "-f", good).exits(2).complains(c.want).prints("Deny   HTTPRoute default/web").omits("hunter2")
			// Half a cluster would give wrong answers.
			offline(t, "", "check", "--state", bad, "-f", good).exits(2).complains(c.want).printsExactly("")
		})
	}
	offline(t, "", "check", state(t), "-f", "absent.yaml", "-f", good).exits(2).complains(`"absent.yaml" does not exist`).prints("Deny")
}

func TestCasesInEveryDocumentAreRun(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "example.com", "Widget")
	write(t, filepath.Join(dir, "health.lua"), `return {status = "Healthy"}`)
	const cases = "tests: [{name: %s, object: {apiVersion: example.com/v1, kind: Widget}, healthStatus: {status: %s}}]"
	write(t, filepath.Join(dir, "health_test.yaml"), documents(fmt.Sprintf(cases, "first", "Healthy"), fmt.Sprintf(cases, "second", "Degraded")))
	offline(t, "", "test", filepath.Join(dir, "..", "..")).exits(1).prints("second")
}

func TestMistakesAreNamed(t *testing.T) {
	files := state(t)
	for want, args := range map[string][]string{
		"give the manifests with -f or -k":          {"check", files},
		"found no manifests":                        {"check", files, "-f", write(t, "empty.yaml", "")},
		"no cluster is configured":                  {"check", "-f-"},
		`is not in the namespace "staging"`:         {"check", files, "-f-", "-n", "staging"},
		"the standard input can be read only once":  {"check", "--state=-", "-f-"},
		"it must be one of text, json, yaml":        {"check", files, "-f-", "-o", "xml"},
		"give either TYPE/NAME":                     {"explain", files},
		`the cluster has no kind "gadget"`:          {"explain", files, "gadget/one"},
		`"gateway/" is not of the form TYPE/NAME`:   {"explain", files, "gateway/"},
		"Gateway default/edge does not exist":       {"health", files, "gateway/edge"},
		"a name cannot be combined":                 {"health", files, "gateway", "edge", "-A"},
		"--healthy-for applies to TYPE/NAME":        {"wait", files, "-f-", "--healthy-for=1m"},
		"cannot be read more than once":             {"wait", "--state=-", "gateway/edge"},
		"give a --reason":                           {"override", "--reason", " "},
		"--for must be between 1s and 24h":          {"override", "--reason", "outage", "--for", "25h"},
		"found no cases in any health_test.yaml":    {"test", t.TempDir()},
		`unknown command "flux"`:                    {"import", "flux"},
		`unknown command "chek" for "kubectl healt`: {"chek"},
	} {
		t.Run(want, func(t *testing.T) {
			offline(t, inNamespace("prod", route("web", "edge")), args...).exits(2).complains(want).omits("Usage:")
		})
	}
}
