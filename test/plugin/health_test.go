package plugin

import "testing"

func TestHealthNamesTheRule(t *testing.T) {
	const custom = `apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata: {name: widgets}
spec:
  target: {group: example.com, kind: Widget}
  health: {lua: 'return {status = "Degraded", message = "jammed", serving = true}'}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: one, namespace: infra}}`
	files := state(t, custom)
	offline(t, "", "health", files, "-n", "infra", "widgets,certs").exits(0).printsExactly(`
OBJECT                      STATUS              FOR  RULE                MESSAGE
Widget infra/one            Degraded (serving)  -    HealthRule/widgets  jammed
Certificate infra/edge-tls  Degraded            12m  built-in            issuance failed
`)
	offline(t, "", "health", files, "-n", "infra", "widget/one", "-ojson").exits(0).prints(`"serving": true`, `"rule": "HealthRule/widgets"`)
	offline(t, "", "health", files, "-n", "infra", "widget/one", "--no-headers").omits("OBJECT")
	offline(t, "apiVersion: v1\nkind: Secret\nmetadata: {name: edge-tls}", "health", files, "-n", "infra", "-f-").prints("Degraded", "issuance failed")
}

func TestHealthOfAFileNeedsNoCluster(t *testing.T) {
	offline(t, gateway("a", 80)+accepted(false, "port in use"), "health", "-f-").exits(0).prints("Degraded", "port in use").complains("no HealthRule applies")
}

func TestHealthLive(t *testing.T) {
	cluster := liveCluster(t)
	as(t, cluster.Client, "", "health", "-n", "infra", "gtw/edge", "gateways.gateway.networking.k8s.io/internal", "gtw/gone").exits(2).
		prints("Gateway infra/edge      Degraded", "Gateway infra/internal  Healthy").complains("Gateway infra/gone does not exist")
	as(t, cluster.Client, "", "health", "ns", "-l", "kubernetes.io/metadata.name=prod").exits(0).prints("Namespace prod").omits("staging")
}
