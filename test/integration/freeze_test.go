package integration

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestAFreezeHoldsRolloutsButNoRollback(t *testing.T) {
	namespace := newNamespace(t, nil)
	previous := custom("apps/v1", "ReplicaSet", namespace, "api-1", "spec: {replicas: 0, selector: {matchLabels: {app: api}}, template: %s}")
	given(t, deployment(namespace, "api", "api:1"))
	first := kubectl(t, "get", "deployment/api", "-n", namespace, "-o", "jsonpath={.spec.template}")
	given(t, fmt.Sprintf(previous, first), deployment(namespace, "api", "api:2"))
	uid := kubectl(t, "get", "deployment/api", "-n", namespace, "-o", "jsonpath={.metadata.uid}")
	kubectl(t, "patch", "replicaset/api-1", "-n", namespace, "--type=merge", "-p",
		`{"metadata": {"labels": {"app": "api"}, "ownerReferences": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": "api", "controller": true, "uid": "`+uid+`"}]}}`)

	freeze := func(window string) string {
		return own("HealthGate", namespace, "freeze", "{match: {kinds: [{group: apps, kind: Deployment}]}, freezes: [{reason: stocktaking, "+window+"}]}")
	}
	during(t, freeze(`until: "`+time.Now().Add(time.Hour).UTC().Format(time.RFC3339)+`"`))
	eventually(t, cluster.Client, deployment(namespace, "api", "api:3"), denied, "frozen until", "stocktaking")
	expect(t, cluster.Client, deployment(namespace, "api", "api:1"), warned, "rollback")

	given(t, freeze(`until: "`+time.Now().UTC().Format(time.RFC3339)+`"`))
	eventually(t, cluster.Client, deployment(namespace, "api", "api:3"), silent)

	bad := cluster.Submit(t.Context(), freeze(`schedule: "0 17 * * FRI", duration: 1h, timeZone: Europe/Bonn`))
	if _, text := read(bad); !bad.Denied() || !strings.Contains(text, "Europe/Bonn") {
		t.Errorf("a bad zone: got %+v", bad)
	}
}

func freezeExample(t *testing.T, _ string, apply func()) {
	t.Helper()
	apply()
	await(t, func() error {
		text := kubectl(t, "get", "clusterhealthgate/weekend", "-o", "jsonpath={.status.freeze.until}")
		if until, err := time.Parse(time.RFC3339, text); err != nil || until.Weekday() != time.Monday {
			return fmt.Errorf("the freeze ends at %q, not on a Monday", text)
		}
		return nil
	})
}
