package exceptions

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Batch is the other changes that are applied together with one.
type Batch interface {
	// Alters says whether one of them changes an object's spec, in more than the labels of its pods.
	Alters(object.Key) bool
	Creates(object.Key) bool
	// Awaits says whether an object is created as part of a Helm release, and so cannot be healthy beforehand.
	Awaits(object.Key) bool
	// Without returns a source as it is without the batch.
	Without(graph.Source) graph.Source
}

// batchRepair covers a prerequisite that is changed, or one of whose causes is, by the same release.
var batchRepair = Exception{
	ID: "BatchRepair", AppliesTo: checks.Parent | checks.Backend | checks.Required, Reads: true, Scope: PerResult,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		if requirement, required := d.Result.Check.(*checks.Requirement); d.Batch == nil || required && requirement.IsSoak() {
			return Ruling{}, nil
		}
		repaired := d.Batch.Alters(d.Result.Target) || d.Batch.Awaits(d.Result.Target) ||
			slices.ContainsFunc(d.Result.Records(), func(record *graph.Record) bool { return d.repairs(ctx, record) })
		return holdsIf(repaired, "the same release changes it or its cause")
	},
}

func (d Denial) repairs(ctx context.Context, failing *graph.Record) bool {
	effect := d.Result.Assessment
	if effect.Record != failing {
		effect = graph.Assessment{Target: failing.Key, State: failing.At(d.Now), Record: failing}
	}
	// A cause that the batch has already changed no longer looks like one.
	before, touched := d.Readers.Layered, d.Batch.Alters(failing.Key)
	before.Source = d.Batch.Without(before.Source)
	before.Causes(ctx, effect, func(link rules.Link) bool {
		if key := d.Kinds.Scope(link.Target); !touched && !d.Is(key) && (d.Batch.Alters(key) || d.Batch.Creates(key)) {
			cause, err := before.Assess(ctx, failing.Key, link)
			touched = err == nil && !cause.Fine()
		}
		return !touched
	})
	return touched
}
