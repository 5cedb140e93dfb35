package helm

import (
	"fmt"
	"strings"

	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/display"
)

// maxDenialBytes keeps the denial of a large release within what Helm and Flux pass on.
const maxDenialBytes = 16 << 10

// Refuses says whether the release is held. A rollback never is.
func (j Judgement) Refuses() bool { return len(j.Denied) > 0 && !j.Pass.Rollback }

// Respond returns the answer to the creation of the release's Secret. An admitted release's warnings
// come with its objects' own writes.
func (j Judgement) Respond(name string) admission.Response {
	name = display.Clean(fmt.Sprintf("%q", name))
	switch {
	case j.Refuses():
		response := admission.Deny(j.denial(name))
		response.AuditAnnotations = admission.Respond(j.Denied[0].Change.Object.Key, j.all()).AuditAnnotations
		return response
	case len(j.Denied) > 0:
		return admission.Allow("the release " + name + " passes because it is a rollback, although " + j.Denied[0].Findings[0].Text.Problem)
	case j.Unread != nil:
		return NotJudged(j.Unread)
	}
	return admission.Allow()
}

// NotJudged lets a release pass, whose objects are then judged one by one.
func NotJudged(cause error) admission.Response {
	return admission.Allow("healthgate did not judge this Helm release as a whole: " + display.Clean(cause.Error()))
}

func (j Judgement) all() (all decision.Decision) {
	for _, judged := range j.Denied {
		all.Findings = append(all.Findings, judged.Findings[0])
	}
	return all
}

// denial says how to override only once, at its end.
func (j Judgement) denial(name string) string {
	var text strings.Builder
	text.WriteString("the release " + name + " is held, and nothing of it has been applied.\n")
	var howToOverride string
	for i, judged := range j.Denied {
		if text.Len() > maxDenialBytes {
			fmt.Fprintf(&text, "and %d more objects\n", len(j.Denied)-i)
			break
		}
		denial := judged.Denial(judged.Change.Object.Key)
		last := strings.LastIndexByte(denial, '\n') + 1
		text.WriteString(denial[:last])
		howToOverride = denial[last:]
	}
	return text.String() + howToOverride
}
