package check

import (
	"strings"

	admissionv1 "k8s.io/api/admission/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// Report is the stable form of the results.
type Report struct {
	Results []ResultReport `json:"results"`
}

// ResultReport is the stable form of a Result.
type ResultReport struct {
	object.Key
	Operation admissionv1.Operation `json:"operation"`
	Decision  v1alpha1.Action       `json:"decision"`
	Findings  []FindingReport       `json:"findings"`
}

// FindingReport is the stable form of a finding.
type FindingReport struct {
	Gate    string          `json:"gate"`
	Action  v1alpha1.Action `json:"action"`
	Status  health.Status   `json:"status"`
	Message string          `json:"message"`
	Target  object.Key      `json:"target"`
	Reason  checks.Reason   `json:"reason"`
	// Exception is the one that keeps the gate from denying.
	Exception exceptions.ID `json:"exception,omitempty"`
	// Unchecked says that it could not be told whether to deny.
	Unchecked bool `json:"unchecked,omitzero"`
}

// NewReport returns the stable form of results.
func NewReport(results []Result) (report Report) {
	for _, result := range results {
		entry := ResultReport{Key: result.Key, Operation: result.Operation, Decision: result.Action()}
		for _, f := range result.Findings {
			entry.Findings = append(entry.Findings, FindingReport{gateOf(f), f.Action, f.Status, f.Message(), f.Target, f.Reason, f.Exception, f.Unchecked != nil})
		}
		report.Results = append(report.Results, entry)
	}
	return report
}

// Print writes the results for people.
func Print(s *screen.Screen, results []Result) {
	const indent = "       "
	counts := map[v1alpha1.Action]int{}
	for _, result := range results {
		action := result.Action()
		counts[action]++
		s.Line(screen.Action(action), screen.Layout(indent[len(action):]), screen.Bold(result.Key.String()),
			screen.Faint(" ("+strings.ToLower(string(result.Operation))+")"))
		for _, f := range result.Findings {
			causes := f.Text.Causes
			f.Text.Causes = nil
			line := []screen.Span{screen.Layout(indent), screen.Cleaned(f.Message())}
			if f.Action != action {
				line = append(line, screen.Faint(" ["+string(f.Action)+"]"))
			}
			s.Line(line...)
			for _, cause := range causes {
				s.Line(screen.Layout(indent+"  because "), screen.Plain(cause))
			}
		}
		for _, hint := range result.Hints() {
			s.Line(screen.Plain(indent + hint))
		}
	}
	if len(results) > 1 {
		s.Linef("%d allowed, %d with warnings, %d denied", counts[v1alpha1.Allow], counts[v1alpha1.Warn], counts[v1alpha1.Deny])
	}
}
