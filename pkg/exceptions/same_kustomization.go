package exceptions

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
)

// The labels that Flux puts on everything that a Kustomization applies.
const (
	kustomizationName      = "kustomize.toolkit.fluxcd.io/name"
	kustomizationNamespace = "kustomize.toolkit.fluxcd.io/namespace"
)

// sameKustomization covers a prerequisite that Flux applies together with the object. Flux stops at
// the first denied write, which may come before the repair.
var sameKustomization = Exception{
	ID: "SameKustomization", AppliesTo: checks.AnyClass, Reads: true,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		byFlux := d.User.IsServiceAccount() && slices.Contains(fluxManagers, d.FieldManager) && d.Object.Labels.Has(kustomizationName)
		appliedWithIt := func(record *graph.Record) bool {
			same := func(label string) bool { return record.Labels.Get(label) == d.Object.Labels.Get(label) }
			return record.Namespace == d.Object.Namespace && same(kustomizationName) && same(kustomizationNamespace)
		}
		return holdsIf(byFlux && slices.ContainsFunc(d.Result.Records(), appliedWithIt), "Flux applies both, and would never reach the repair")
	},
}
