package scenario

import (
	"fmt"
	"maps"
	"strings"

	"pgregory.net/rapid"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// Subject is the changed object: an HTTPRoute or a Deployment, named "subject".
type Subject struct {
	Metadata
	IsRoute bool
	// Parents, Backends and Databases are the numbers of those that it names.
	Parents, Backends, Databases []int
	// Weights are those of the Services, by their numbers.
	Weights []int
	// Version is in a route's hostname, or a Deployment's image.
	Version, Replicas int
	RestartedAt       string
}

func subject(t *rapid.T, isRoute bool) Subject {
	some := rapid.SliceOfNDistinct(rapid.IntRange(0, targets-1), 0, targets, rapid.ID)
	return Subject{
		Metadata: Metadata{Labels: map[string]string{"team": rapid.SampledFrom([]string{"a", "b"}).Draw(t, "team")}}, IsRoute: isRoute,
		Parents: some.Draw(t, "parents"), Backends: some.Draw(t, "backends"), Databases: some.Draw(t, "databases"),
		Weights: rapid.SliceOfN(rapid.IntRange(0, 3), targets, targets).Draw(t, "weights"), Version: rapid.IntRange(0, 2).Draw(t, "version"), Replicas: 1,
	}
}

func list(numbers []int, item func(int) string) string {
	items := make([]string, len(numbers))
	for i, number := range numbers {
		items[i] = item(number)
	}
	return strings.Join(items, ",")
}

// Manifest returns a subject's JSON.
func (s Scenario) Manifest(of Subject) string {
	metadata := of.Metadata
	metadata.Annotations = map[string]string{v1alpha1.DependsOnAnnotation: list(of.Databases, func(i int) string { return fmt.Sprint("deploy/d", i) })}
	maps.Copy(metadata.Annotations, of.Annotations)
	if !of.IsRoute {
		return s.object("apps/v1", "Deployment", "subject", metadata,
			fmt.Sprintf(`"spec":{"replicas":%d,%s}`, of.Replicas, pods("subject", fmt.Sprint("image-", of.Version), of.RestartedAt)))
	}
	parents := list(of.Parents, func(i int) string { return fmt.Sprintf(`{"name":"g%d"}`, i) })
	backends := list(of.Backends, func(i int) string { return fmt.Sprintf(`{"name":"s%d","port":80,"weight":%d}`, i, of.Weights[i]) })
	return s.object("gateway.networking.k8s.io/v1", "HTTPRoute", "subject", metadata,
		fmt.Sprintf(`"spec":{"hostnames":["v%d.example.com"],"parentRefs":[%s],"rules":[{"backendRefs":[%s]}]}`, of.Version, parents, backends))
}

// Revision returns a ReplicaSet that shows the Deployment to have run a subject's pods.
func (s Scenario) Revision(of Subject) string {
	metadata := Metadata{Labels: map[string]string{"app": "subject"}, Owners: []byte(`[{"apiVersion":"apps/v1","kind":"Deployment","name":"subject","controller":true}]`)}
	return s.object("apps/v1", "ReplicaSet", "subject-1", metadata, `"spec":{`+pods("subject", fmt.Sprint("image-", of.Version), "")+"}")
}
