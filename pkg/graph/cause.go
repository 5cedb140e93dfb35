package graph

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// maxCauses bounds a chain of causes. The longest in the built-in rules has four steps.
const maxCauses = 5

// Causes returns why a prerequisite is unhealthy: its worst prerequisite, then that one's, down to the
// root. It follows only the links that follow approves, and leaves out what it cannot read.
func (g Graph) Causes(ctx context.Context, effect Assessment, follow func(rules.Link) bool) (chain []Assessment) {
	first := effect.Target
	if effect.Borrowed() {
		effect.Target = effect.Record.Key
		chain = append(chain, effect)
	}
	for len(chain) < maxCauses && effect.Record != nil && effect.Status != health.Missing && effect.Status != health.Healthy {
		isNew := func(key object.Key) bool {
			return key != first && !slices.ContainsFunc(chain, func(earlier Assessment) bool { return earlier.Target == key })
		}
		worst := g.worstCause(ctx, effect, follow, isNew)
		if worst == nil {
			break
		}
		effect, chain = *worst, append(chain, *worst)
	}
	return chain
}

func (g Graph) worstCause(ctx context.Context, effect Assessment, follow func(rules.Link) bool, isNew func(object.Key) bool) (worst *Assessment) {
	worstRank, from := 0, effect.Record.Key
	for link := range g.ExplainingLinks(ctx, effect) {
		if !follow(link) {
			continue
		}
		cause, err := g.Assess(ctx, from, link)
		if cause.Borrowed() {
			cause.Target = cause.Record.Key
		}
		if rank := blame(cause, link); err == nil && rank > worstRank && isNew(cause.Target) {
			worst, worstRank = new(cause), rank
		}
	}
	return worst
}

// Involves says whether one of the target's own links bears on the parts that the assessment is about.
func (a Assessment) Involves(link rules.Link) bool {
	return link.OwnPart == "" || len(a.Parts) == 0 || slices.ContainsFunc(a.Parts, func(part *health.Part) bool { return part.Name == link.OwnPart })
}

// blame ranks a possible cause. Zero is none: what is Unknown explains nothing.
func blame(cause Assessment, link rules.Link) int {
	if cause.Fine() || cause.Status == health.Unknown {
		return 0
	}
	rank := 2 * cause.Severity()
	if link.Via.Role == v1alpha1.Parent {
		rank++
	}
	return rank
}
