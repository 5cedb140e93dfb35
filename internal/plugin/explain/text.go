package explain

import (
	"time"

	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/pkg/object"
)

// Print draws each tree as a table.
func Print(s *screen.Screen, trees []*Node, now time.Time) {
	for i, tree := range trees {
		if i > 0 {
			s.Line()
		}
		s.Table(tree.appendRows([][]screen.Span{screen.Header("OBJECT", "REFERENCE", "STATUS", "FOR", "MESSAGE")}, "", "", now))
		if len(tree.children()) == 0 && tree.Incomplete == nil {
			none := "It has no prerequisites."
			if tree.reversed {
				none = "It has no dependents."
			}
			s.Line(screen.Faint(none))
		}
		tree.printPasts(s, map[object.Key]bool{}, now)
	}
}

// appendRows puts branch before the node's own row, and trunk before those below it.
func (n *Node) appendRows(rows [][]screen.Span, branch, trunk string, now time.Time) [][]screen.Span {
	label := screen.Plain(n.Label)
	switch {
	case n.RootCause:
		label = screen.Bold(n.Label + " ← root cause")
	case n.Repeated:
		label = screen.Plain(n.Label + " (see above)")
	case n.Truncated:
		label = screen.Plain(n.Label + " (not followed further)")
	}
	rows = append(rows, []screen.Span{label.Behind(branch), screen.Faint(n.edge()), screen.Status(n.state()), screen.Age(n.state(), now), screen.Plain(n.Message)})
	for i, child := range n.children() {
		if i < len(n.children())-1 {
			rows = child.appendRows(rows, trunk+"├─ ", trunk+"│  ", now)
		} else {
			rows = child.appendRows(rows, trunk+"└─ ", trunk+"   ", now)
		}
	}
	return rows
}

// edge says how the node above comes to rely on this one.
func (n *Node) edge() string {
	if n.Gate != "" {
		return "gate " + n.Gate
	}
	return n.Reference
}
