package exceptions

import (
	"context"
	"fmt"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// goneReference covers a change that moves an object off something that it needs and that is gone.
// Argo CD prunes before it applies, so a denial would leave a workload whose next pod cannot start.
var goneReference = Exception{
	ID: "GoneReference", AppliesTo: checks.AnyClass, Reads: true, Scope: PerChange,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		if d.Old == nil {
			return Ruling{}, nil
		}
		var unread error
		for _, link := range d.linksOnlyOf(d.Old, d.Object) {
			gone, err := d.isGone(ctx, link)
			if gone {
				return holdsIf(true, "the change moves it off "+link.Target.String()+", which is gone")
			}
			if err != nil {
				unread = fmt.Errorf("it could not be checked whether the change moves it off something that is gone: %w", err)
			}
		}
		return Ruling{}, unread
	},
}

// linksOnlyOf returns the references of obj whose targets the other object does not name.
func (c *Case) linksOnlyOf(obj, other *object.Object) (only []rules.Link) {
	named := map[object.Key]bool{}
	for link := range c.Rule.Links(other) {
		named[c.Kinds.Scope(link.Target)] = true
	}
	for link := range c.Rule.Links(obj) {
		link.Target = c.Kinds.Scope(link.Target)
		if link.Err == nil && !named[link.Target] {
			only = append(only, link)
		}
	}
	return only
}

func (c *Case) isGone(ctx context.Context, link rules.Link) (bool, error) {
	kind := link.Target.GroupKind()
	if !graph.IsParent(link.Via) || link.Via.MayBeAbsent || kind == kinds.Secret || c.Kinds.Lookup(kind) == nil {
		return false, nil
	}
	// The answer would tell the requester whether an object in another namespace exists.
	if c.Readers.Live.Probes(link, c.Object.Namespace) {
		if allowed, err := c.May(ctx, "get", "", link.Target); !allowed {
			return false, err
		}
	}
	record, err := c.Readers.Live.Source.Get(ctx, link.Target)
	return err == nil && (record == nil || record.Deleting), err
}
