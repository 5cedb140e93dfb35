package exceptions

import (
	"context"
	"sync"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Components spares a survey of many stored objects one cycle search for each. It numbers the strongly
// connected components of the prerequisites, by Tarjan's algorithm, so that no object depends on one
// with a higher number. It suits only a source that does not change. Its zero value is ready.
type Components struct {
	lock  sync.Mutex
	nodes map[object.Key]*componentNode
	stack []*componentNode
	count int
	// unread says that a read has failed, so that the numbers prove nothing.
	unread bool
}

type componentNode struct{ order, lowest, component int }

// cycle says whether a result's prerequisite depends on the case's object, if the numbers tell.
func (s *Components) cycle(ctx context.Context, c *Case, from *checks.Result) (found, known bool) {
	if s == nil || from.Record == nil || from.Record.Provisional || from.Borrowed() || c.Rule.Kind == kinds.CRD {
		return false, false
	}
	record, err := c.Readers.Layered.Source.Get(ctx, c.Object.Key)
	if err != nil || record == nil {
		return false, false
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	// A search for an object that does not exist never ends early.
	neutral := &Case{Engine: c.Engine, Readers: c.Readers, Subject: new(*c.Subject)}
	neutral.Change = &checks.Change{Object: &object.Object{}, Now: c.Now}
	own, other := s.visit(ctx, neutral, record).component, s.visit(ctx, neutral, from.Record).component
	lends := len(c.Engine.Rules.Providers(from.Target.GroupKind())) > 0
	return own == other, !s.unread && (own == other || other < own && !lends)
}

func (s *Components) visit(ctx context.Context, c *Case, record *graph.Record) *componentNode {
	if node := s.nodes[record.Key]; node != nil {
		return node
	}
	if s.nodes == nil {
		s.nodes = map[object.Key]*componentNode{}
	}
	node, base := &componentNode{order: len(s.nodes), lowest: len(s.nodes)}, len(s.stack)
	s.nodes[record.Key], s.stack = node, append(s.stack, node)
	search := newCycleSearch(c, false)
	search.expand(ctx, graph.Assessment{State: record.State, Record: record})
	s.unread = s.unread || search.err != nil || search.found
	for _, prerequisite := range search.queue {
		if next := s.visit(ctx, c, prerequisite.Record); next.component == 0 {
			node.lowest = min(node.lowest, next.lowest)
		}
	}
	if node.lowest == node.order {
		s.count++
		for _, member := range s.stack[base:] {
			member.component = s.count
		}
		s.stack = s.stack[:base]
	}
	return node
}
