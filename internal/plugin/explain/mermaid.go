package explain

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/health"
)

const mermaidStyles = `  classDef healthy fill:#dafbe1,stroke:#1a7f37,color:#000
  classDef failed fill:#ffebe9,stroke:#cf222e,color:#000
  classDef other fill:#fff8c5,stroke:#9a6700,color:#000
  classDef unjudged fill:#f6f8fa,stroke:#8c959f,color:#000
`

// Mermaid draws the trees as one flowchart, in which each object appears once.
func Mermaid(out io.Writer, trees []*Node) {
	fmt.Fprintln(out, "flowchart TD")
	chart := flowchart{out, map[string]string{}, map[string]bool{}}
	for _, tree := range trees {
		chart.draw(tree)
	}
	fmt.Fprint(out, mermaidStyles)
}

type flowchart struct {
	out   io.Writer
	ids   map[string]string
	edges map[string]bool
}

func (c flowchart) draw(n *Node) (id string) {
	id = c.ids[n.identity()]
	if id == "" {
		id = fmt.Sprintf("n%d", len(c.ids))
		c.ids[n.identity()] = id
		text := escape(n.Label) + "<br>" + escape(screen.Status(n.state()).String())
		if n.Message != "" {
			text += "<br>" + escape(n.Message)
		}
		if n.RootCause {
			text += "<br><b>root cause</b>"
		}
		fmt.Fprintf(c.out, "  %s[\"%s\"]:::%s\n", id, text, class(n))
	}
	for _, child := range n.children() {
		arrow := "-->"
		if child.edge() != "" {
			arrow += `|"` + escape(child.edge()) + `"|`
		}
		from, to := id, c.draw(child)
		if len(n.Dependents) > 0 {
			from, to = to, from
		}
		if edge := fmt.Sprintf("  %s %s %s", from, arrow, to); !c.edges[edge] {
			c.edges[edge] = true
			fmt.Fprintln(c.out, edge)
		}
	}
	return id
}

func class(n *Node) string {
	switch {
	case n.Status == "":
		return "unjudged"
	case n.Status == health.Healthy && !n.short:
		return "healthy"
	case n.Status == health.Degraded && !n.Serving || n.Status == health.Missing:
		return "failed"
	}
	return "other"
}

// escape writes all but letters, digits and a few harmless marks as Mermaid's entity codes.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range display.Clean(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -./,", r) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	// Mermaid takes "direction TB" for a statement anywhere in a line, quoted or not.
	return strings.ReplaceAll(escaped.String(), "direction ", "direction#32;")
}
