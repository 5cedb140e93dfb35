package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/kinds"
)

func TestTheCatalogueFollowsCRDsWithoutNewDiscovery(t *testing.T) {
	const group = "catalogue.example.com"
	gadget, gizmo := schema.GroupKind{Group: group, Kind: "Gadget"}, schema.GroupKind{Group: group, Kind: "Gizmo"}
	plain := gadgetCRD(group, size)
	gadgets := strings.Replace(plain, "plural:", "shortNames: [gz], plural:", 1)
	asGizmo := strings.NewReplacer("Gadget", "Gizmo", "gadgets", "gizmos").Replace
	must(t, server.Apply(t.Context(), gadgets))

	var c catalogue
	crds := watchCRDs(t, func() {}).Watch(kinds.CRD)
	if table, _ := c.table(crds); table != nil {
		t.Error("there is a table before discovery")
	}
	discovered := cluster.NewSignal()
	stop := background(t, func(ctx context.Context) { c.discover(ctx, admin, discovered.Raise) })
	<-discovered
	stop()
	expect := func(kind schema.GroupKind, wantServed, wantUnhealthy bool) {
		t.Helper()
		await(t, func() error {
			table, unhealthy := c.table(crds)
			if table == nil || table.Lookup(kinds.Namespace) == nil {
				return errors.New("the built-in kinds are not known")
			}
			if served := table.Lookup(kind) != nil; served != wantServed || slices.Contains(unhealthy, kind) != wantUnhealthy {
				return fmt.Errorf("%s is served: %t, and these are unhealthy: %v", kind, served, unhealthy)
			}
			return nil
		})
	}
	expect(gadget, true, false)

	must(t, server.Apply(t.Context(), asGizmo(plain)))
	expect(gizmo, true, false)
	// The short name is taken.
	must(t, server.Apply(t.Context(), asGizmo(gadgets)))
	expect(gizmo, true, true)

	must(t, server.Delete(t.Context(), gadgets))
	expect(gadget, false, false)
}
