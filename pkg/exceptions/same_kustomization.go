package exceptions

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gitops"
	"github.com/healthgate/healthgate/pkg/graph"
)

// sameKustomization covers a prerequisite that Flux applies together with the object. Flux stops at
// the first denied write, which may come before the repair.
var sameKustomization = Exception{
	ID: "SameKustomization", AppliesTo: checks.AnyClass, Reads: true,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		own, applied := gitops.KustomizationOf(d.Object.Labels)
		byFlux := d.User.IsServiceAccount() && slices.Contains(fluxManagers, d.FieldManager) && applied
		appliedWithIt := func(record *graph.Record) bool {
			other, _ := gitops.KustomizationOf(record.Labels)
			return record.Namespace == d.Object.Namespace && other == own
		}
		return holdsIf(byFlux && slices.ContainsFunc(d.Result.Records(), appliedWithIt), "Flux applies both, and would never reach the repair")
	},
}
