package plugin

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/healthgate/healthgate/test/cases"
)

func TestCases(t *testing.T) {
	files, err := fs.Glob(cases.Files, "*.yaml")
	must(t, err)
	for _, file := range files {
		all, err := cases.Load(file, time.Now())
		must(t, err)
		for _, c := range all {
			t.Run(file+"/"+c.Name, func(t *testing.T) {
				var live []string
				for _, obj := range c.Live() {
					live = append(live, obj.JSON)
				}
				verb, subject := "check", c.Apply
				if subject == nil {
					verb, subject = "health", c.Object
				}
				run := offline(t, subject.JSON, verb, "--state", write(t, "state.json", strings.Join(live, "\n")), "-f-", "-ojson")
				got := run.results()[0]
				messages := []string{got.Message}
				for _, finding := range got.Findings {
					messages = append(messages, finding.Message)
				}
				must(t, c.Expect.Check(got.Decision+got.Status, messages...))
				run.exits(map[bool]int{true: 1}[got.Decision == "Deny"])
			})
		}
	}
}

func TestCheckPrintsForPeople(t *testing.T) {
	offline(t, documents(route("web", "edge"), route("admin", "internal"), route("lost", "gone")), "check", state(t), "-n", "prod", "-f-").exits(1).printsExactly(`
Deny   HTTPRoute prod/web (create)
       Gateway infra/edge listener "https" is Degraded for 12m: secret "edge-tls" not found (gate "default")
         because Certificate infra/edge-tls is Degraded: issuance failed
         because ClusterIssuer letsencrypt is Degraded: account registration failed
Allow  HTTPRoute prod/admin (create)
Warn   HTTPRoute prod/lost (create)
       Gateway infra/gone is Missing (gate "default")
1 allowed, 1 with warnings, 1 denied
`)
}

func TestCheckPrintsStableJSON(t *testing.T) {
	const want = `{"results":[` +
		`{"group":"gateway.networking.k8s.io","kind":"HTTPRoute","namespace":"prod","name":"shop","operation":"UPDATE","decision":"Allow","findings":[]},` +
		`{"group":"gateway.networking.k8s.io","kind":"HTTPRoute","namespace":"prod","name":"lost","operation":"CREATE","decision":"Warn","findings":[` +
		`{"gate":"default","action":"Warn","status":"Missing","message":"Gateway infra/gone is Missing (gate \"default\")",` +
		`"target":{"group":"gateway.networking.k8s.io","kind":"Gateway","namespace":"infra","name":"gone"},"reason":"Unhealthy"}]}]}`
	manifests := documents(route("shop", "edge"), route("lost", "gone"))
	got, err := json.Marshal(json.RawMessage(offline(t, manifests, "check", state(t), "-n", "prod", "-f-", "-ojson").exits(0).Stdout))
	if must(t, err); string(got) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	offline(t, manifests, "check", state(t), "-n", "prod", "-f-", "-oyaml", "--fail-on=warn").exits(1).prints("- decision: Warn\n")
}

func TestManifestsOfOneCallSeeEachOther(t *testing.T) {
	broken := strings.Replace(gateway("broken", 80), "name: broken", "name: broken, generation: 1", 1) + accepted(false, "port in use")
	check := func(t *testing.T, manifests ...string) output {
		return offline(t, documents(manifests...), "check", state(t, broken), "-f-", "-ojson")
	}
	t.Run("what is created is there, with no status yet", func(t *testing.T) {
		manifests := documents(route("web", "new"), gateway("new", 80)+accepted(false, "stale"))
		check(t, manifests).decides("Allow Allow")
		const strict = "{apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: strict}, spec: {actions: {progressing: Deny}}}"
		offline(t, manifests, "check", state(t, "---\n"+strict), "-f-", "-ojson").decides("Deny Allow").prints("infra/new is Progressing").omits("Missing", "stale")
	})
	t.Run("a repair counts in either order", func(t *testing.T) {
		check(t, gateway("broken", 8080), route("web", "broken")).decides("Allow Warn")
		check(t, route("web", "broken"), gateway("broken", 8080)).decides("Warn Allow")
		check(t, gateway("broken", 80), route("web", "broken")).decides("Allow Deny")
	})
	t.Run("a new namespace has its labels", func(t *testing.T) {
		const gate = `{apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: enforce},
spec: {match: {namespaceSelector: {matchLabels: {healthgate.dev/enforce: "true"}}}}}`
		manifests := documents(inNamespace("old", route("web", "edge")), enforced("new"), inNamespace("new", route("web", "edge")))
		offline(t, manifests, "check", state(t, "---\n"+gate), "-f-", "-ojson").decides("Allow Allow Deny")
	})
}

func TestGatesSeeTheRequest(t *testing.T) {
	const gate = `apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata: {name: ci}
spec:
  match:
    conditions:
    - {name: ci, expression: "request.operation == 'CREATE' && 'ci' in request.userInfo.?groups.orValue([]) && object.metadata.namespace == 'prod'"}`
	args := []string{"check", state(t, gate), "-n", "prod", "-f-", "-ojson", "--as=runner"}
	offline(t, route("web", "edge"), args...).decides("Allow")
	offline(t, route("web", "edge"), append(args, "--as-group=ci")...).decides("Deny")
}

func TestAManifestOfAnUnknownKindGetsTheNamespace(t *testing.T) {
	const rule = `apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: widgets}
spec:
  target: {group: example.com, kind: Widget}
  references: [{name: gateway, path: spec.gateway, defaults: {group: gateway.networking.k8s.io, kind: Gateway}}]`
	const widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {generateName: one-}\nspec: {gateway: edge}"
	offline(t, widget, "check", state(t, rule), "-n", "infra", "-f-").exits(1).prints("Widget infra/one-* (create)")
}
