package admission_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
)

type observed []string

func (o *observed) Refused(reason string) { *o = append(*o, reason) }
func (o *observed) Failed()               { *o = append(*o, "failed") }

func call(t *testing.T, target string, body io.Reader, answer func(*admission.Review) admission.Response) (*httptest.ResponseRecorder, *admission.Response, string) {
	t.Helper()
	var seen observed
	handler := admission.Handler{Observer: &seen, Answer: func(_ context.Context, review *admission.Review) admission.Response { return answer(review) }}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, target, body))
	var reply admissionv1.AdmissionReview
	if recorder.Code == http.StatusOK {
		if err := json.Unmarshal(recorder.Body.Bytes(), &reply); err != nil || reply.Kind != "AdmissionReview" || reply.Response.UID != "42" {
			t.Fatalf("got %s: %v", recorder.Body, err)
		}
	}
	return recorder, reply.Response, strings.Join(seen, " ")
}

func refuse(*admission.Review) admission.Response { return admission.Deny("the field is immutable") }

func TestAPanicIsAWarning(t *testing.T) {
	_, response, seen := call(t, "/", strings.NewReader(update), func(*admission.Review) admission.Response { panic("a bug") })
	if !response.Allowed || len(response.Warnings) != 1 || !strings.Contains(response.Warnings[0], "internal error") || seen != "failed" {
		t.Errorf("got %+v, and observed %q", response, seen)
	}
}

func TestAReviewOutlivesItsAnswer(t *testing.T) {
	var reviews []*admission.Review
	users := []string{"ann", "bob", "eve"}
	for _, user := range users {
		call(t, "/", strings.NewReader(strings.Replace(update, "ann", user, 1)), func(review *admission.Review) admission.Response {
			reviews = append(reviews, review)
			return admission.Allow()
		})
	}
	for i, user := range users {
		if got := reviews[i]; got.User.Name != user || got.Object.JSON != route || got.Old.Labels.Get("a") != "b" {
			t.Errorf("the review of %s has become %+v", user, got)
		}
	}
}

func TestADenialNeverMakesAClientDelete(t *testing.T) {
	_, response, _ := call(t, "/", strings.NewReader(update), refuse)
	if status := response.Result; response.Allowed || status.Code != http.StatusForbidden || status.Reason != "Forbidden" || strings.Contains(status.Message, "is immutable") {
		t.Errorf("got %+v", response)
	}
}

func TestDeletesAndSubresourcesPass(t *testing.T) {
	for _, operation := range []string{`"DELETE"`, `"CONNECT"`, `"UPDATE","subResource":"status"`, `"UPDATE","subResource":"scale"`} {
		if _, response, _ := call(t, "/", strings.NewReader(strings.Replace(update, `"UPDATE"`, operation, 1)), refuse); !response.Allowed || len(response.Warnings) > 0 {
			t.Errorf("%s: got %+v", operation, response)
		}
	}
}

func TestTheAnswerLeavesBeforeTheTimeout(t *testing.T) {
	for query, want := range map[string]time.Duration{"timeout=3s": 2 * time.Second, "a=b&timeout=1s&c=d": time.Second / 2, "": 9 * time.Second, "timeout=1h": 29 * time.Second} {
		var got time.Duration
		call(t, "/?"+query, strings.NewReader(update), func(review *admission.Review) admission.Response {
			got = review.Deadline.Sub(review.Now)
			return admission.Allow()
		})
		if got != want {
			t.Errorf("%q: got %v, want %v", query, got, want)
		}
	}
}

func TestAnOversizedReviewOfUnknownLengthIsRefused(t *testing.T) {
	body := io.MultiReader(strings.NewReader(strings.Repeat(" ", admission.MaxReviewBytes)), strings.NewReader(update))
	if recorder, _, seen := call(t, "/", body, refuse); recorder.Code != http.StatusRequestEntityTooLarge || seen != "oversized" {
		t.Errorf("got %d %s, and observed %q", recorder.Code, recorder.Body, seen)
	}
}

func TestWarningsStayUnderTheAPIServersLimit(t *testing.T) {
	var decided decision.Decision
	for _, action := range []v1alpha1.Action{v1alpha1.Deny, v1alpha1.Warn, v1alpha1.Audit} {
		for range 100 {
			decided.Findings = append(decided.Findings, decision.Finding{Result: &checks.Result{}, Action: action, Text: wording.Text{Problem: string(action) + strings.Repeat(".", 496)}})
		}
	}
	response := admission.Respond(object.Key{}, decided)
	all := strings.Join(response.Warnings, "")
	if response.Allowed || len(all) > 4096 || !strings.Contains(all, "and 93 more") || strings.Contains(all, "Audit") || len(response.AuditAnnotations) != 3 {
		t.Errorf("got %d bytes of warnings, ending %q, and %d audit annotations", len(all), all[len(all)-80:], len(response.AuditAnnotations))
	}
}
