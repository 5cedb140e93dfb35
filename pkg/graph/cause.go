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
	seen := []object.Key{effect.Target}
	if effect.Borrowed() {
		effect.Target = effect.Record.Key
		chain, seen = append(chain, effect), append(seen, effect.Target)
	}
	for len(chain) < maxCauses && effect.Record != nil && effect.Status != health.Missing && effect.Status != health.Healthy {
		var worst Assessment
		worstRank := 0
		for link := range g.ExplainingLinks(ctx, effect) {
			if !follow(link) {
				continue
			}
			cause, err := g.Assess(ctx, effect.Record.Key, link)
			if cause.Borrowed() {
				cause.Target = cause.Record.Key
			}
			if rank := blame(cause, link); err == nil && rank > worstRank && !slices.Contains(seen, cause.Target) {
				worst, worstRank = cause, rank
			}
		}
		if worstRank == 0 {
			break
		}
		effect, chain, seen = worst, append(chain, worst), append(seen, worst.Target)
	}
	return chain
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
