package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

const kpt = "config.kubernetes.io/depends-on"

var wellKnown = graph.Graph{Rules: rules.NewSet(nil, nil), Kinds: state.Kinds(nil, nil)}

func dependencies(annotation, value string) []rules.Link {
	record := &graph.Record{Key: object.Key{Kind: "ConfigMap", Namespace: "shop"}, Annotations: object.NewStringMap(map[string]string{annotation: value})}
	return slices.Collect(wellKnown.RecordLinks(record))
}

func TestDependsOn(t *testing.T) {
	for _, c := range []struct{ annotation, value, want string }{
		{v1alpha1.DependsOnAnnotation, " deploy/db ,, infra/Gateway/edge,\n", "apps Deployment shop/db; gateway.networking.k8s.io Gateway infra/edge"},
		{v1alpha1.DependsOnAnnotation, "clusters.postgresql.cnpg.io/db", "postgresql.cnpg.io Cluster shop/db"},
		{v1alpha1.DependsOnAnnotation, "db", `"db" in healthgate.dev/depends-on: expected [namespace/]kind[.group]/name`},
		{v1alpha1.DependsOnAnnotation, "dploy/db", `"dploy/db" in healthgate.dev/depends-on: the cluster has no kind "dploy"`},
		{kpt, "apps/namespaces/data/StatefulSet/db,/Service/db", "apps StatefulSet data/db;  Service shop/db"},
	} {
		var got []string
		for _, link := range dependencies(c.annotation, c.value) {
			if link.Err != nil {
				got = append(got, link.Err.Error())
			} else {
				got = append(got, fmt.Sprint(link.Target.Group, " ", link.Target))
			}
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.value, got, c.want)
		}
	}
}

func FuzzDependsOn(f *testing.F) {
	f.Add("deploy/db, infra/gateways.v1.gateway.networking.k8s.io/edge")
	f.Add("apps/namespaces/data/StatefulSet/db")
	f.Fuzz(func(t *testing.T, value string) {
		for _, link := range slices.Concat(dependencies(v1alpha1.DependsOnAnnotation, value), dependencies(kpt, value)) {
			if target := link.Target; link.Err == nil && (target.Kind == "" || target.Name == "" || target.Namespace == "" || strings.ContainsAny(target.Name+target.Namespace, "/,")) {
				t.Errorf("%q names %+v", value, target)
			}
		}
	})
}
