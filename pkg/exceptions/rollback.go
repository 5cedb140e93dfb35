package exceptions

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/pkg/workload"
)

// rollback covers a pod template that changes back to one that the workload has run.
var rollback = Exception{
	ID: "Rollback", AppliesTo: checks.AnyClass, Reads: true, Scope: PerChange,
	Lists: func(rule *rules.Rule) []schema.GroupKind {
		if rule.Revisions == nil {
			return nil
		}
		return []schema.GroupKind{rule.Revisions.Kind}
	},
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		if d.Old == nil || d.Rule.Revisions == nil || workload.KeepsPods(d.Rule, d.Old, d.Object) {
			return Ruling{}, nil
		}
		ran, err := workload.HasRun(ctx, d.Readers.Live.Source, d.Rule, d.Old, d.Rule.PodTemplate(d.Object))
		if err != nil {
			return Ruling{}, fmt.Errorf("it could not be checked whether the change is a rollback: %w", err)
		}
		return holdsIf(ran, "the change is a rollback")
	},
}
