package graph_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

func TestNamingFollowsTheStore(t *testing.T) {
	random, store, parents := rand.New(rand.NewPCG(1, 2)), &graph.Store{}, map[string]object.Key{}
	anyGateway := func() object.Key {
		return object.Key{Kind: "Gateway", Namespace: "infra", Name: fmt.Sprint(random.IntN(3))}
	}
	for step := range 1000 {
		record, parent := &graph.Record{Key: object.Key{Namespace: "shop", Name: fmt.Sprint(random.IntN(8))}}, anyGateway()
		delete(parents, record.Name)
		switch random.IntN(4) {
		case 0:
			store.Delete(record.Namespace, record.Name)
		case 1:
			store.Omit(record.Namespace, record.Name)
		case 2:
			record.Annotations = object.NewStringMap(map[string]string{v1alpha1.DependsOnAnnotation: "infra/gateway/" + parent.Name})
			store.Put(record)
			parents[record.Name] = parent
		default:
			record.Links = slices.Repeat([]rules.Link{{Via: graph.ViaDependsOn, Target: parent}}, 2)
			store.Put(record)
			parents[record.Name] = parent
		}
		if step < 20 {
			continue
		}
		var got, want []string
		target := anyGateway()
		for _, found := range store.Naming(target) {
			got = append(got, found.Name)
		}
		for name, named := range parents {
			if named == target {
				want = append(want, name)
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("step %d: got %v, want %v", step, got, want)
		}
	}
}
