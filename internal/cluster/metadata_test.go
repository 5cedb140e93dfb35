package cluster

import (
	"fmt"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/test/harness"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestMetadataComesWithItsOwnKindAndNoContent(t *testing.T) {
	ctx := t.Context()
	server, err := harness.Start(ctx)
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	client, err := NewClient(server.Config)
	must(t, err)
	create := func(name string) error {
		return server.Apply(ctx, "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: "+name+", labels: {a: b}}, data: {content: x}}")
	}
	must(t, harness.Await(ctx, func() error { return create("listed") }))

	of := Collection{Kind: configMaps, Namespace: "default", LabelSelector: "a=b", Metadata: true}
	mirror := NewMirror(func() {})
	go client.Follow(ctx, of, mirror)
	await := func(count int) (objects []*object.Object) {
		must(t, harness.Await(ctx, func() error {
			objects, _ = mirror.Objects()
			if len(objects) != count {
				return fmt.Errorf("got %d objects", len(objects))
			}
			return nil
		}))
		return objects
	}
	await(1)
	must(t, create("watched"))
	objects := await(2)
	of.Name = "listed"
	got, err := client.GetNamed(ctx, of)
	must(t, err)
	for _, obj := range append(objects, got) {
		if !strings.HasPrefix(obj.JSON, `{"apiVersion":"v1","kind":"ConfigMap",`) || obj.Member("data").Exists() || obj.Labels == "" {
			t.Errorf("got %s", obj.JSON)
		}
	}

	session := &Session{Reader: &Reader{Client: client}, Rules: rules.NewSet(nil, nil), Kinds: kinds.NewTable(*configMaps)}
	records, err := session.List(ctx, graph.Query{Kind: configMaps.GroupKind, Namespace: "default", Metadata: true})
	if err != nil || len(records) != 2 || records[0].Key != got.Key || records[0].Labels != got.Labels || records[0].ResourceVersion == "" {
		t.Errorf("got %v and %v", records, err)
	}
}
