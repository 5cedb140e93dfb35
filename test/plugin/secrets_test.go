package plugin

import "testing"

func TestAnAbsentSecretIsToldOnALiveCluster(t *testing.T) {
	cluster := liveCluster(t)
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: db-login, namespace: logins}}"
	const app = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: logins}, spec: {selector: {matchLabels: {app: api}},
  template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1", envFrom: [{secretRef: {name: db-login}}]}]}}}}`
	must(t, cluster.Apply(t.Context(), "apiVersion: v1\nkind: Namespace\nmetadata: {name: logins}"))
	as(t, cluster.Client, app, "check", "-f", "-").prints("Secret logins/db-login is Missing")
	as(t, cluster.Client, app, "explain", "-f", "-").prints("Missing")
	as(t, cluster.Client, documents(app, secret), "check", "-f", "-").omits("Missing")
	must(t, cluster.Apply(t.Context(), secret))
	as(t, cluster.Client, app, "check", "-f", "-").omits("Missing")
}
