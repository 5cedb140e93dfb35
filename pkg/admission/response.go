package admission

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/object"
)

// maxListBytes bounds the warnings of a response, and each of its audit annotations. Past 4096
// characters of warnings from all sources, the API server cuts every one of them short.
const maxListBytes = 3500

// Response is an answer, short of the UID.
type Response = admissionv1.AdmissionResponse

// Allow lets a change pass.
func Allow(warnings ...string) Response { return Response{Allowed: true, Warnings: warnings} }

// Deny refuses a change. It is always a 403: on 409 or 422, "kubectl apply --force" and Flux delete
// the live object.
func Deny(message string) Response {
	return Response{Result: &metav1.Status{
		Status: metav1.StatusFailure, Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden, Message: display.Defuse(message),
	}}
}

// auditKeys names the audit annotation that lists the findings of each action.
var auditKeys = map[v1alpha1.Action]string{v1alpha1.Deny: "denied", v1alpha1.Warn: "warned", v1alpha1.Audit: "audited"}

// Respond tells the requester and the audit log of a decision.
func Respond(changed object.Key, decided decision.Decision) Response {
	response := Allow()
	if len(decided.Findings) == 0 {
		return response
	}
	if decided.Action() == v1alpha1.Deny {
		response = Deny(decided.Denial(changed))
	}
	response.AuditAnnotations = map[string]string{}
	for rest := decided.Findings; len(rest) > 0; {
		action, count := rest[0].Action, 1
		for count < len(rest) && rest[count].Action == action {
			count++
		}
		messages := listMessages(rest[:count])
		response.AuditAnnotations[auditKeys[action]] = strings.Join(messages, "\n")
		if action == v1alpha1.Warn {
			response.Warnings = messages
		}
		rest = rest[count:]
	}
	if override := decided.Override; override != nil {
		response.AuditAnnotations["override"] = override.String()
	}
	annotateReasons(response.AuditAnnotations, decided)
	return response
}

// annotateReasons adds what a program can search the audit log for.
func annotateReasons(annotations map[string]string, decided decision.Decision) {
	add := func(key, word string) {
		switch listed := annotations[key]; {
		case word == "" || slices.Contains(strings.Split(listed, ","), word):
		case listed == "":
			annotations[key] = word
		default:
			annotations[key] = listed + "," + word
		}
	}
	for _, finding := range decided.Findings {
		add("reasons", string(finding.Reason))
		add("exceptions", string(finding.Exception))
	}
	if decided.Unchecked() {
		annotations["unchecked"] = "true"
	}
}

func listMessages(findings []decision.Finding) (messages []string) {
	room := maxListBytes
	for i, finding := range findings {
		message := finding.Message()
		if len(message) > room {
			if i > 0 {
				return append(messages, fmt.Sprintf("and %d more; \"kubectl healthgate check\" lists them all", len(findings)-i))
			}
			message = strings.ToValidUTF8(message[:room], "") + "..."
		}
		messages, room = append(messages, message), room-len(message)
	}
	return messages
}
