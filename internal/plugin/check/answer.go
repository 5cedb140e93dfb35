package check

import (
	"regexp"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/wording"
)

// The API server passes on only the text of a webhook's answer, and not who gave a warning.
var (
	ownDenial    = regexp.MustCompile(`^admission webhook "[a-z]+\.healthgate\.dev" denied the request: `)
	denyingGates = regexp.MustCompile(`\(gates? "(.+)"\):$`)
	warningGate  = regexp.MustCompile(` \(gate "([^"]+)"`)
	ownWarning   = regexp.MustCompile(warningGate.String() + `|^this change detaches \d|^and \d+ more; "kubectl healthgate`)
	notChecked   = regexp.MustCompile(`^healthgate did not |^gates that select by namespace were not applied`)
)

// denialFindings reads the text that wording.Denial wrote. It returns nil for any error that is not
// healthgate's denial.
func denialFindings(message string) (findings []decision.Finding) {
	prefix := ownDenial.FindString(message)
	if prefix == "" {
		return nil
	}
	lines := strings.Split(message[len(prefix):], "\n")
	var remarks []string
	for _, line := range lines[1:] {
		cause, isCause := strings.CutPrefix(line, "    because ")
		problem, isProblem := strings.CutPrefix(line, "  ")
		switch {
		case isCause && len(findings) > 0:
			text := &findings[len(findings)-1].Text
			text.Causes = append(text.Causes, display.Clean(cause))
		case isProblem:
			findings = append(findings, textFinding(v1alpha1.Deny, problem))
		case !strings.HasPrefix(line, "To override,"):
			remarks = append(remarks, line)
		}
	}
	gates := denyingGates.FindStringSubmatch(lines[0])
	if gates == nil || findings == nil {
		return []decision.Finding{textFinding(v1alpha1.Deny, strings.Join(lines, " "))}
	}
	// The text does not say which of several gates each problem is from.
	all := &gate.Gate{}
	all.Name, all.Spec.Message = strings.ReplaceAll(gates[1], `"`, ""), strings.Join(remarks, " ")
	for i := range findings {
		findings[i].Gates = []*gate.Gate{all}
	}
	return findings
}

func warningFinding(text string) decision.Finding { return textFinding(v1alpha1.Warn, text) }

func textFinding(action v1alpha1.Action, text string) decision.Finding {
	return decision.Finding{Result: &checks.Result{}, Action: action, Text: wording.Text{Problem: display.Clean(text)}}
}

// gateOf also finds the gate of a warning that is known only by its text.
func gateOf(f decision.Finding) string {
	if named := warningGate.FindStringSubmatch(f.Text.Problem); named != nil && f.Gate() == "" {
		return named[1]
	}
	return f.Gate()
}
