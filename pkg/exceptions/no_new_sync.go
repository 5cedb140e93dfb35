package exceptions

import (
	"cmp"
	"context"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gitops"
	"github.com/healthgate/healthgate/pkg/graph"
)

// noNewSync covers every write to an Application but the one that starts a sync to a new revision.
// Argo CD's controller wedges if it cannot end a sync, and people must be able to switch auto-sync off.
var noNewSync = Exception{
	ID: "NoNewSync", AppliesTo: checks.AnyClass, Scope: PerChange,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		// A survey asks whether the next sync would be held.
		if d.Rule.Kind != gitops.ApplicationKind || d.Survey {
			return Ruling{}, nil
		}
		sync, old := gitops.Application{Object: d.Object}.Sync(), gitops.Application{Object: d.Old}
		if !sync.Exists() || sync.Get("dryRun").Bool() || d.Old != nil && old.Sync().Exists() {
			return holdsIf(true, "the change starts no sync")
		}
		return holdsIf(d.Old != nil && old.HasDeployed(sync), "the sync is to a revision that it has deployed before")
	},
}

// syncsPrerequisite says whether the changed object is an Application whose sync is what would repair the prerequisite.
func (d Denial) syncsPrerequisite() bool {
	if d.Rule.Kind != gitops.ApplicationKind {
		return false
	}
	resources := gitops.Application{Object: cmp.Or(d.Old, d.Live, d.Object)}.Resources()
	return slices.Contains(resources, d.Result.Target) ||
		slices.ContainsFunc(d.Result.Records(), func(record *graph.Record) bool { return slices.Contains(resources, record.Key) })
}
