package explain

import (
	"cmp"
	"context"

	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// DependentsTree returns what names an object as a Parent, what names those, and so on.
func DependentsTree(ctx context.Context, v *view.View, source graph.DependentSource, key object.Key, state health.State) *Node {
	root := newNode(key, key.String(), state)
	root.Incomplete, root.reversed = cmp.Or(v.UnreadGates, v.UnreadRules), true
	reader, expanded, nodes := v.Graph(), map[object.Key]bool{}, 0
	var expand func(n *Node, depth int)
	expand = func(n *Node, depth int) {
		dependents, unread := reader.Dependents(ctx, source, v.Engine.DependentKinds(), n.Key)
		root.Incomplete = cmp.Or(root.Incomplete, unread)
		n.Repeated = len(dependents) > 0 && expanded[n.Key]
		n.Truncated = len(dependents) > 0 && !n.Repeated && (depth >= maxDepth || nodes >= maxNodes)
		if n.Repeated || n.Truncated {
			return
		}
		expanded[n.Key], nodes = true, nodes+len(dependents)
		for _, dependent := range dependents {
			judged, err := reader.Judge(ctx, dependent.Record)
			if err != nil {
				judged.State = health.State{Status: health.Unknown, Message: err.Error()}
			}
			child, via := newNode(dependent.Key, dependent.String(), judged.State), dependent.Through[0].Via
			child.Reference, child.Role = via.Name, via.Role
			n.Dependents = append(n.Dependents, child)
			expand(child, depth+1)
		}
	}
	expand(root, 0)
	return root
}

// children returns the nodes that are drawn below this one.
func (n *Node) children() []*Node {
	if len(n.Dependents) > 0 {
		return n.Dependents
	}
	return n.Prerequisites
}
