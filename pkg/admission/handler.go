package admission

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/semaphore"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// MaxReviewBytes holds an object and its old self, each at the API server's limit of 3 MiB.
	MaxReviewBytes = 8 << 20
	// Reviews above largeBytes share maxLargeBytes, so that a burst of them waits instead of
	// exhausting memory.
	largeBytes, maxLargeBytes = 512 << 10, 24 << 20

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
	Answer   func(ctx context.Context, review *Review) Response
	Observer Observer
}

// refusal is an HTTP error. It is no denial: the API server applies its failurePolicy.
type refusal struct {
	code   int
	reason string
	cause  error
}

var (
	buffers     = sync.Pool{New: func() any { return &bytes.Buffer{} }}
	largeBodies = semaphore.NewWeighted(maxLargeBytes)
	contentType = []string{"application/json"}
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
	buffer := buffers.Get().(*bytes.Buffer)
	defer recycle(buffer)
	if size > largeBytes {
		waiting, cancel := context.WithDeadline(r.Context(), deadline)
		defer cancel()
		if largeBodies.Acquire(waiting, size) != nil {
			return &refusal{http.StatusServiceUnavailable, "delayed", errors.New("too many large ones are being answered")}
		}
		defer largeBodies.Release(size)
	}
	review, refused := read(w, r, buffer)
	if refused != nil {
		return refused
	}
	review.Now, review.Deadline = arrived, deadline
	// The request's own context ends when the server starts to drain. Deadline bounds the work.
	response := h.answer(context.WithoutCancel(r.Context()), review)
	response.UID = types.UID(review.UID)

	buffer.Reset()
	reply := admissionv1.AdmissionReview{TypeMeta: metav1.TypeMeta{APIVersion: reviewVersion, Kind: reviewKind}, Response: &response}
	if err := json.MarshalWrite(buffer, &reply, jsontext.AllowInvalidUTF8(true)); err != nil {
		return &refusal{http.StatusInternalServerError, "unanswerable", err}
	}
	w.Header()["Content-Type"] = contentType
	_, _ = w.Write(buffer.Bytes()) // A caller that has left needs no answer.
	return nil
}

func recycle(buffer *bytes.Buffer) {
	if buffer.Reset(); buffer.Cap() <= 2*largeBytes {
		buffers.Put(buffer)
	}
}

func read(w http.ResponseWriter, r *http.Request, buffer *bytes.Buffer) (review *Review, _ *refusal) {
	buffer.Grow(int(r.ContentLength) + bytes.MinRead)
	_, err := buffer.ReadFrom(http.MaxBytesReader(w, r.Body, MaxReviewBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, &refusal{http.StatusRequestEntityTooLarge, "oversized", errTooLarge}
	}
	if err == nil {
		review, err = ParseReview(buffer.Bytes())
	}
	if err != nil {
		return nil, &refusal{http.StatusBadRequest, "malformed", err}
	}
	return review, nil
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
	if !review.Writes() {
		return Allow()
	}
	defer func() {
		if cause := recover(); cause != nil {
			slog.ErrorContext(ctx, "answering a review panicked", "object", review.Object.String(), "cause", cause, "stack", string(debug.Stack()))
			h.Observer.Failed()
			response = Allow("healthgate did not check this change, because of an internal error that is in its log")
		}
	}()
	return h.Answer(ctx, review)
}
