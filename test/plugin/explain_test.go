package plugin

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestExplainDrawsTheTree(t *testing.T) {
	offline(t, "", "explain", state(t), "-n", "prod", "httproute/shop").exits(0).printsExactly(`
OBJECT                                              REFERENCE    STATUS    FOR  MESSAGE
HTTPRoute prod/shop                                              Healthy   12m
└─ Gateway infra/edge listener "https"              parent       Degraded  12m  secret "edge-tls" not found
   ├─ GatewayClass example                          class        Healthy   12m
   └─ Secret infra/edge-tls                         certificate  Degraded  12m
      └─ Certificate infra/edge-tls                 provider     Degraded  12m  issuance failed
         └─ ClusterIssuer letsencrypt ← root cause  issuer       Degraded  12m  account registration failed
`)
	offline(t, "", "explain", state(t), "ciss", "letsencrypt").exits(0).prints("ClusterIssuer letsencrypt ← root cause", "It has no prerequisites.")
	offline(t, route("web", "gone"), "explain", state(t), "-f-").exits(0).prints("not created yet", "Gateway infra/gone ← root cause")
}

func TestExplainDependents(t *testing.T) {
	offline(t, "", "explain", state(t), "--dependents", "gatewayclass/example").exits(0).prints("├─ Gateway infra/edge", "│  └─ HTTPRoute prod/shop")
	offline(t, "", "explain", state(t), "--dependents", "-n", "prod", "httproute/shop").exits(0).prints("It has no dependents.")
	as(t, liveCluster(t).Client, "", "explain", "--dependents", "-n", "infra", "gateway/edge").exits(0).prints("─ HTTPRoute prod/shop")
}

func TestExplainLive(t *testing.T) {
	cluster := liveCluster(t)
	run := as(t, cluster.Client, "", "explain", "-n", "prod", "httproute/shop").exits(0).prints("└─ Certificate infra/edge-tls", "ClusterIssuer letsencrypt ← root cause")
	t.Log("\n" + run.Stdout)
	as(t, cluster.Client, "", "explain", "-n", "prod", "httproute", "shop", "-ojson").exits(0).prints(`"reference": "issuer"`, `"rootCause": true`)
	as(t, tenant(t, "curious", false), route("web", "edge"), "explain", "-n", "curious", "-f-").exits(0).
		prints("no permission to get gateways").complains("Warning: cannot read the ClusterHealthGates").omits("edge-tls", "root cause")
}

func node(name string, ready bool) string {
	return fmt.Sprintf(`apiVersion: v1
kind: Node
metadata: {name: %s, labels: {pool: web}}
status: {conditions: [{type: Ready, status: %q, message: kubelet, lastTransitionTime: %q}]}`, name, map[bool]string{true: "True", false: "False"}[ready], ago(time.Hour))
}

const releaseGate = `apiVersion: healthgate.dev/v1alpha1
kind: ClusterHealthGate
metadata: {name: release}
spec:
  match: {kinds: [{kind: ConfigMap}]}
  requires:
  - {kind: Node, selector: {matchLabels: {pool: web}}, minHealthy: 100%}
  - {kind: Node, selector: {}, minHealthy: 1}
  - {group: gateway.networking.k8s.io, kind: Gateway, namespace: infra, name: internal, healthyFor: 30m}
  - {kind: Node, name: a}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}`

func TestExplainShowsWhatGatesRequire(t *testing.T) {
	offline(t, "", "explain", state(t, releaseGate, node("a", true), node("b", false)), "cm/settings").exits(0).printsExactly(`
OBJECT                                  REFERENCE     STATUS    FOR  MESSAGE
ConfigMap default/settings                            Healthy   -    only its existence was checked
├─ Node objects with pool=web           gate release  Degraded  -    1 of 2 Node objects with pool=web are Healthy, short of the 2 (100%) required
│  └─ Node b ← root cause               member        Degraded  60m  kubelet
├─ Node objects                         gate release  Healthy   -    1 of 2 are Healthy
├─ Gateway infra/internal ← root cause  gate release  Healthy   12m  it is Healthy for 12m of the 30m required
│  └─ GatewayClass example              class         Healthy   12m
└─ Node a                               gate release  Healthy   60m
`)
}

func TestExplainEndsOnACycle(t *testing.T) {
	const deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: %s, annotations: {healthgate.dev/depends-on: deploy/%s}}"
	offline(t, "", "explain", state(t, fmt.Sprintf(deployment, "a", "b"), fmt.Sprintf(deployment, "b", "a")), "deploy/a").exits(0).
		prints("└─ Deployment default/b", "   └─ Deployment default/a")
}

func TestTextFromTheClusterStaysText(t *testing.T) {
	const message = "\x1b[2J\u009b31m\u202ehi\r\nDeny\"] --> x[\"<img src=x>`%%{init}%% direction TB #quot;"
	hostile := strings.Replace(gateway(`"a\e[2J\x9bb"`, 80), "name: http", `name: "\e]0;title\a"`, 1) + accepted(false, message)
	files := state(t, hostile, route(`"c\e[2J"`, `"a\e[2J\x9bb"`))
	for _, args := range [][]string{
		{"check", "-f-"}, {"health", "gateways", "-A"}, {"explain", "httproutes"}, {"status", "-owide"}, {"wait", "-f-", "--timeout=0"}, {"wait", "gtw", "-A", "--timeout=0"},
		{"explain", "httproutes", "-omermaid"}, {"explain", "httproutes", "-ojson"}, {"check", "-f-", "-oyaml"},
	} {
		offline(t, route("web", `"a\e[2J\x9bb"`), append(args, files)...).prints("hi Deny").omits("\x1b", "\u009b", "\u202e", "\r", "\a")
	}

	const text = `(?:[\pL\d ./,-]|#\d+;|<br>|</?b>)+`
	statement := regexp.MustCompile(`^(flowchart TD|  n\d+\["` + text + `"\]:::\w+|  n\d+ -->\|"` + text + `"\| n\d+|  classDef .*)$`)
	for line := range strings.Lines(offline(t, "", "explain", files, "httproutes", "-omermaid").exits(0).omits("direction TB").Stdout) {
		if !statement.MatchString(strings.TrimSuffix(line, "\n")) {
			t.Errorf("unexpected Mermaid: %s", line)
		}
	}
}

func TestColourIsOffInAPipeUnlessAskedFor(t *testing.T) {
	args := []string{"health", state(t), "gateway/edge", "-n", "infra"}
	offline(t, "", args...).omits("\x1b")
	offline(t, "", append(args, "--color=always")...).prints("\x1b[31mDegraded\x1b[0m")
}

func TestWithoutTheGatesThereIsNoAllClear(t *testing.T) {
	const settings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"
	user := tenant(t, "blind", false)
	as(t, user, "---\n"+settings, "explain", "-n", "blind", "-f-").exits(2).complains("cannot read the ClusterHealthGates").omits("no prerequisites")
	as(t, user, "", "status", "-n", "blind").exits(2).complains("cannot read the ClusterHealthGates")
}
