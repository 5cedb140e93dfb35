package exceptions

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/pkg/workload"
)

// rollback covers a return to a spec under which the object was Healthy, or to a revision that its
// controller has kept. Going forward again is one only for an object that is not Healthy.
var rollback = Exception{
	ID: "Rollback", AppliesTo: checks.AnyClass, Reads: true, Scope: PerChange,
	Lists: func(rule *rules.Rule) []schema.GroupKind {
		if rule.Revisions == nil {
			return nil
		}
		return []schema.GroupKind{rule.Revisions.Kind}
	},
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		// Revisions reach further back than the history, so they know better which version is older.
		direction, err := d.directionByRevisions(ctx)
		if direction == history.New {
			direction = d.directionByHistory()
		}
		if direction == history.Back || direction == history.Forward && d.Rule.Judge(d.Old).Status != health.Healthy {
			return holdsIf(true, "the change is a rollback")
		}
		if err != nil {
			return Ruling{}, fmt.Errorf("it could not be checked whether the change is a rollback: %w", err)
		}
		return Ruling{}, nil
	},
}

func (c *Case) directionByRevisions(ctx context.Context) (history.Direction, error) {
	kept := c.Rule.Revisions
	if c.Old == nil || kept == nil || workload.KeepsPods(c.Rule, c.Old, c.Object) {
		return history.New, nil
	}
	query := graph.Query{Kind: kept.Kind, Namespace: c.Old.Namespace, History: true, Selector: graph.ParseSelector(kept.Selector(c.Old))}
	revisions, err := c.Readers.Live.Source.List(ctx, query)
	var known []v1alpha1.Version
	for _, revision := range revisions {
		if revision.Object.OwnedBy(c.Old) {
			known = append(known, history.VersionOfRevision(kept, revision.Object))
		}
	}
	return history.DirectionOf(history.RunningVersion(c.Rule, c.Old), history.RunningVersion(c.Rule, c.Object), known, c.Now), err
}

func (c *Case) directionByHistory() history.Direction {
	past := c.History.Of(c.Object.Key)
	if past == nil || len(past.Versions) == 0 {
		return history.New
	}
	var running v1alpha1.Version
	if c.Old != nil {
		running = history.VersionOf(c.Rule, c.Old)
	}
	return history.DirectionOf(running, history.VersionOf(c.Rule, c.Object), past.Versions, c.Now)
}
