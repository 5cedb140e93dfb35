package admission

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// MaxReviewBytes holds an object and its old version, each at the API server's limit of 3 MiB.
	MaxReviewBytes = 8 << 20
	// Reviews above largeBytes share maxLargeBytes, so that a burst of them waits instead of
	// exhausting memory. Each is held twice: as it was read, and as a string.
	largeBytes, maxLargeBytes = 512 << 10, 16 << 20

	// The API server's own default and maximum.
	defaultTimeout, maxTimeout = 10 * time.Second, 30 * time.Second
)

// Observer is told of the calls that go wrong.
type Observer interface {
	// Refused is told of a call that got an HTTP error, with one of a few fixed reasons.
	Refused(reason string)
	// Failed is told of a review that passed because of healthgate's own error.
	Failed()
}

// Handler serves one webhook.
type Handler struct {
	// Answer is asked only about creates and updates.
	Answer func(ctx context.Context, review *Review) Response
	// AnswerDelete is asked about deletes. Where it is nil, they pass in silence.
	AnswerDelete func(ctx context.Context, review *Review) Response
	Observer     Observer
}

// refusal is an HTTP error. It is not a denial: the API server applies its failurePolicy.
type refusal struct {
	code   int
	reason string
	cause  error
}

var (
	largeBodies = semaphore.NewWeighted(maxLargeBytes)
	errTooLarge = fmt.Errorf("the limit is %d MiB", MaxReviewBytes>>20)
)

// ServeHTTP implements http.Handler.
func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if refused := h.serve(w, r); refused != nil {
		h.Observer.Refused(refused.reason)
		http.Error(w, "the AdmissionReview is "+refused.reason+": "+refused.cause.Error(), refused.code)
	}
}

func (h Handler) serve(w http.ResponseWriter, r *http.Request) *refusal {
	arrived, size := time.Now(), r.ContentLength
	deadline := arrived.Add(timeToAnswer(r.URL.RawQuery))
	switch {
	case r.Method != http.MethodPost:
		return &refusal{http.StatusMethodNotAllowed, "malformed", errors.New("it must be sent with POST")}
	case size > MaxReviewBytes:
		return &refusal{http.StatusRequestEntityTooLarge, "oversized", errTooLarge}
	case size < 0:
		size = MaxReviewBytes
	}
	if size > largeBytes {
		waiting, cancel := context.WithDeadline(r.Context(), deadline)
		defer cancel()
		if largeBodies.Acquire(waiting, size) != nil {
			return &refusal{http.StatusServiceUnavailable, "delayed", errors.New("too many large ones are being answered")}
		}
		defer largeBodies.Release(size)
	}
	e := exchanges.Get().(*exchange)
	defer e.recycle()
	review, refused := e.read(w, r)
	if refused != nil {
		return refused
	}
	review.Now, review.Deadline = arrived, deadline
	// The request's own context ends when the server starts to drain. Deadline bounds the work.
	return e.write(w, review, h.answer(context.WithoutCancel(r.Context()), review))
}

// timeToAnswer leaves a margin, since the API server rounds the time that is left up to a second.
func timeToAnswer(query string) time.Duration {
	_, text, _ := strings.Cut(query, "timeout=")
	text, _, _ = strings.Cut(text, "&")
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		timeout = defaultTimeout
	}
	timeout = min(timeout, maxTimeout)
	return max(timeout-time.Second, timeout/2)
}

// answer turns a panic into a warning. An error sent as a response would be a denial, whatever the
// failurePolicy.
func (h Handler) answer(ctx context.Context, review *Review) (response Response) {
	answer := h.Answer
	if review.Deletes() {
		answer = h.AnswerDelete
	}
	if answer == nil || !review.isAboutObject() {
		return Allow()
	}
	defer func() {
		if cause := recover(); cause != nil {
			slog.ErrorContext(ctx, "answering a review panicked", "object", review.Object.String(), "cause", cause, "stack", string(debug.Stack()))
			h.Observer.Failed()
			response = Allow("healthgate did not check this change, because of an internal error that is in its log")
		}
	}()
	return answer(ctx, review)
}
