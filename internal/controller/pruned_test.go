package controller

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/object"
)

// An older CRD hides a gate's newer fields from readers without changing the gate's generation.
func TestAGateGetsItsFieldsBackWithItsCRD(t *testing.T) {
	const name = "pruned"
	install(t, name)
	manifest := "apiVersion: healthgate.dev/v1alpha1\nkind: ClusterHealthGate\nmetadata: {name: " + name + "}\nspec: {requires: [{kind: Node, name: one}]}"
	must(t, server.Apply(t.Context(), manifest))
	crds, err := EmbeddedCRDs()
	must(t, err)
	current := crds[slices.IndexFunc(crds, func(crd *object.Object) bool { return crd.Name == "clusterhealthgates.healthgate.dev" })]

	forceApply(t, fieldManager, parse(t, strings.Replace(current.JSON, `"requires":{`, `"retired":{`, 1)))
	loader := newLeader(t, name).Loader
	awaitRequirements := func(want int) {
		t.Helper()
		await(t, func() error {
			if !slices.ContainsFunc(loader.Engine().Gates.All(), func(g *gate.Gate) bool { return g.Name == name && len(g.Spec.Requires) == want }) {
				return fmt.Errorf("the gate does not have %d requirements", want)
			}
			return nil
		})
	}
	awaitRequirements(0)
	forceApply(t, fieldManager, current)
	awaitRequirements(1)
	must(t, server.Delete(t.Context(), manifest))
}
