package status

import (
	"fmt"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/screen"
)

// These keep the answer to about one screen.
const (
	maxProblems   = 10
	maxDependents = 3
)

var effects = map[v1alpha1.Action]screen.Span{
	v1alpha1.Deny:  screen.Red("denies changes to").Behind("  "),
	v1alpha1.Warn:  screen.Yellow("warns on changes to").Behind("  "),
	v1alpha1.Audit: screen.Plain("audits changes to").Behind("  "),
	v1alpha1.Allow: screen.Plain("is relied on by").Behind("  "),
}

// Print writes the report for people: its head, or else the whole of it.
func Print(s *screen.Screen, report Report, whole bool) {
	shown := report.Results
	if !whole {
		shown = shown[:min(len(shown), maxProblems)]
	}
	for _, problem := range shown {
		s.Line(screen.Bold(problem.Message))
		if problem.RootCause != "" {
			s.Line(screen.Plain("  root cause: " + problem.RootCause))
		}
		for _, action := range actions {
			if dependents := problem.taking(action); whole && len(dependents) > 0 {
				s.Line(effects[action])
				for _, dependent := range dependents {
					s.Linef("    %s", dependent.Key)
				}
			} else if len(dependents) > 0 {
				s.Line(effects[action], screen.Plain(" "+nameSome(dependents)))
			}
		}
	}
	summary := fmt.Sprintf("Objects checked: %d. Unhealthy prerequisites: %d.", report.Checked, len(report.Results))
	if len(shown) < len(report.Results) {
		summary += " -o wide shows them all."
	}
	s.Line(screen.Faint(summary))
}

func nameSome(dependents []Dependent) string {
	var names []string
	for _, dependent := range dependents[:min(len(dependents), maxDependents)] {
		names = append(names, dependent.String())
	}
	if more := len(dependents) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}
