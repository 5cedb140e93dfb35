package helm_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/healthgate/healthgate/internal/helm"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/release"
)

const cluster = `
{apiVersion: healthgate.dev/v1alpha1, kind: ClusterHealthGate, metadata: {name: g}, spec: {
  match: {kinds: [{group: apps, kind: Deployment}], objectSelector: {matchLabels: {tier: app}}}, actions: {missing: Deny},
  requires: [{group: apps, kind: Deployment, name: db}, {group: batch, kind: Job, name: migrate}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: db, namespace: shop, generation: 1},
  spec: {template: {metadata: {labels: {chart: v1}}, spec: {containers: [{name: main, image: "db:1"}]}}},
  status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}}
`

func workload(name, tier, chart, image string) string {
	return fmt.Sprintf("\n---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {name: %s, namespace: shop, labels: {tier: %s}}\n"+
		"spec: {template: {metadata: {labels: {chart: %s}}, spec: {containers: [{name: main, image: %q}]}}}\n", name, tier, chart, image)
}

func pack(tb testing.TB, status, manifests string) *object.Object {
	tb.Helper()
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	hook := map[string]any{"events": []string{"pre-upgrade", "pre-rollback"}, "manifest": "{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, annotations: {helm.sh/hook: pre-upgrade}}}"}
	if json.NewEncoder(zipper).Encode(map[string]any{"name": "shop", "namespace": "shop", "manifest": manifests, "hooks": []any{hook}}) != nil || zipper.Close() != nil {
		tb.Fatal("the release could not be packed")
	}
	secret, err := object.From(map[string]any{
		"apiVersion": "v1", "kind": "Secret", "metadata": map[string]any{"name": "release", "labels": map[string]string{"status": status}},
		"data": map[string][]byte{"release": []byte(base64.StdEncoding.EncodeToString(packed.Bytes()))},
	})
	if err != nil {
		tb.Fatal(err)
	}
	return secret
}

func judge(tb testing.TB, live string) func(secret *object.Object) helm.Judgement {
	tb.Helper()
	objects, err := manifest.Parse(live)
	if err != nil {
		tb.Fatal(err)
	}
	files, err := state.New(objects, nil, "shop")
	if err != nil {
		tb.Fatal(err)
	}
	return func(secret *object.Object) helm.Judgement {
		unpacked, err := release.Unpack(secret)
		if err != nil {
			tb.Fatal(err)
		}
		return helm.Judge(tb.Context(), files.Engine, helm.Request{Release: unpacked, Now: time.Now()}, files.Source, decision.Cluster{Cached: files.Source})
	}
}

func TestJudge(t *testing.T) {
	app := workload("api", "app", "v2", "api:2")
	for name, c := range map[string]struct {
		status, manifests string
		refused           bool
	}{
		"the app alone":             {"pending-upgrade", app, true},
		"a repair after the app":    {"pending-upgrade", app + workload("db", "data", "v2", "db:2"), false},
		"a repair before the app":   {"pending-upgrade", workload("db", "data", "v2", "db:2") + app, false},
		"new pod labels, no repair": {"pending-upgrade", workload("db", "data", "v2", "db:1") + app, true},
		"a rollback":                {"pending-rollback", app, false},
		"a repair without the hook": {"pending-install", app + workload("db", "data", "v2", "db:2"), true},
	} {
		if judged := judge(t, cluster)(pack(t, c.status, c.manifests)); judged.Refuses() != c.refused {
			t.Errorf("%s: got %+v", name, judged.Respond("shop"))
		}
	}
}

func TestUnpackingIsBounded(t *testing.T) {
	for _, size := range []int{5 << 20, 17 << 20} {
		if _, err := release.Unpack(pack(t, "pending-install", strings.Repeat("#", size))); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}

func BenchmarkUpgradeOf200Objects(b *testing.B) {
	var before, after string
	for i := range 200 {
		before += workload(fmt.Sprint("api-", i), "app", "v1", "api:1")
		after += workload(fmt.Sprint("api-", i), "app", "v2", "api:2")
	}
	run, secret := judge(b, cluster+before), pack(b, "pending-upgrade", after)
	for b.Loop() {
		if denied := len(run(secret).Denied); denied != 200 {
			b.Fatalf("%d objects are denied", denied)
		}
	}
}
