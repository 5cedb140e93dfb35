package gate

import (
	"context"

	"github.com/healthgate/healthgate/pkg/rules"
)

// memo holds what a review works out at most once, and only if it is asked for.
type memo struct {
	gateExcuses map[*Gate]string

	shifts, restart lazy[bool]
	excuse          lazy[string]
	rolledOut       lazy[[]string]
	relied          lazy[map[suspectKey]bool]
	before, after   lazy[rules.Traffic]
	cycleSteps      int
}

type lazy[T any] struct {
	value T
	known bool
}

func (l *lazy[T]) get(compute func() T) T {
	if !l.known {
		l.value, l.known = compute(), true
	}
	return l.value
}

func (m *memo) excuseGate(g *Gate, excuse string) {
	if m.gateExcuses == nil {
		m.gateExcuses = map[*Gate]string{}
	}
	m.gateExcuses[g] = excuse
}

func (m *memo) images(r *review) []string {
	return m.rolledOut.get(func() []string { return r.rule.Images(r.Object) })
}

func (m *memo) onlyShiftsTraffic(r *review) bool {
	return m.shifts.get(func() bool { return r.rule.OnlyShiftsTraffic(r.Old, r.Object) })
}

func (m *memo) restarts(r *review) bool { return m.restart.get(r.restarts) }

func (m *memo) traffic(r *review) (before, after rules.Traffic) {
	return m.before.get(func() rules.Traffic { return r.rule.Traffic(r.Old) }),
		m.after.get(func() rules.Traffic { return r.rule.Traffic(r.Object) })
}

func (m *memo) oldLinks(r *review) map[suspectKey]bool {
	return m.relied.get(func() map[suspectKey]bool {
		links := map[suspectKey]bool{}
		for link := range r.cached.Links(r.Old) {
			links[suspectKey{target: link.Target, part: link.Part, port: link.Port}] = true
		}
		return links
	})
}

// changeExcuse is the excuse that holds for the whole change, whatever is wrong.
func (m *memo) changeExcuse(ctx context.Context, r *review) string {
	return m.excuse.get(func() string {
		if excuse := r.controllerExcuse(ctx); excuse != "" {
			return excuse
		}
		return r.rollbackExcuse(ctx)
	})
}
