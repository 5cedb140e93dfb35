package exceptions

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// existingReference covers, under "onUpdate: NewReferences", what the old object already relied on.
var existingReference = Exception{
	ID: "ExistingReference", AppliesTo: checks.Parent | checks.Backend | checks.Required,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		applies := d.Gate.Spec.OnUpdate == v1alpha1.NewReferences && d.Before() != nil
		return holdsIf(applies && d.reliedOn(), "the object already relied on it")
	},
}

func (d Denial) reliedOn() bool {
	if requirement, isRequirement := d.Result.Check.(*checks.Requirement); isRequirement {
		before := &checks.Subject{Change: d.Suppose(checks.Change{Object: d.Before(), Old: d.Old, Request: d.Request}), Rule: d.Rule, Kinds: d.Kinds}
		target, err := requirement.Target(before)
		return !requirement.ReadsObject() || err != nil || target == d.Result.Target
	}
	link, record := d.Result.Link, d.Result.Record
	before := d.selectionsBefore()[link.Target]
	if record == nil || len(record.Parts) == 0 {
		return slices.ContainsFunc(before, func(old rules.Selection) bool { return old.Part == link.Part && old.Port == link.Port })
	}
	// Names, ports and hostnames all select parts, so it is the parts that are compared.
	selectsAny := false
	for i := range record.Parts {
		part := &record.Parts[i]
		if !link.Selects(part) {
			continue
		}
		selectsAny = true
		if part.Status != health.Healthy && !slices.ContainsFunc(before, func(old rules.Selection) bool { return old.Selects(part) }) {
			return false
		}
	}
	return selectsAny && len(before) > 0 || slices.ContainsFunc(before, func(old rules.Selection) bool { return old.Fingerprint() == link.Fingerprint() })
}

// oldLinks holds what the old object selected of each of its prerequisites.
type oldLinks map[object.Key][]rules.Selection

func (c *Case) selectionsBefore() oldLinks {
	if c.oldLinks == nil {
		c.oldLinks = oldLinks{}
		for link := range c.Readers.Cached.Links(c.Before()) {
			c.oldLinks[link.Target] = append(c.oldLinks[link.Target], link.Selection)
		}
	}
	return c.oldLinks
}
