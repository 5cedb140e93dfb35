package admission

import (
	"bytes"
	"errors"
	"net/http"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/pkg/object"
)

// exchange holds the buffers of one call. They are reused to make less garbage, because every
// collection has to walk the whole index.
type exchange struct {
	input, output bytes.Buffer
	scanner       object.Scanner
	reply         admissionv1.AdmissionReview
	response      Response
}

var (
	exchanges    = sync.Pool{New: func() any { return &exchange{} }}
	contentType  = []string{"application/json"}
	replyOptions = jsontext.AllowInvalidUTF8(true)
)

// recycle returns the buffers to the pool, unless a large review has grown them.
func (e *exchange) recycle() {
	e.input.Reset()
	e.output.Reset()
	e.scanner.Reset(nil)
	if e.input.Cap() <= 2*largeBytes {
		exchanges.Put(e)
	}
}

func (e *exchange) read(w http.ResponseWriter, r *http.Request) (review *Review, _ *refusal) {
	body := r.Body
	if r.ContentLength < 0 {
		body = http.MaxBytesReader(w, body, MaxReviewBytes)
	}
	e.input.Grow(int(r.ContentLength) + bytes.MinRead)
	_, err := e.input.ReadFrom(body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, &refusal{http.StatusRequestEntityTooLarge, "oversized", errTooLarge}
	}
	if err == nil {
		review, err = scanReview(&e.scanner, e.input.Bytes())
	}
	if err != nil {
		return nil, &refusal{http.StatusBadRequest, "malformed", err}
	}
	return review, nil
}

func (e *exchange) write(w http.ResponseWriter, review *Review, response Response) *refusal {
	e.response, e.response.UID = response, types.UID(review.UID)
	e.reply = admissionv1.AdmissionReview{TypeMeta: metav1.TypeMeta{APIVersion: reviewVersion, Kind: reviewKind}, Response: &e.response}
	if err := json.MarshalWrite(&e.output, &e.reply, replyOptions); err != nil {
		return &refusal{http.StatusInternalServerError, "unanswerable", err}
	}
	// No API server reads a Date, and nil keeps net/http from formatting one.
	w.Header()["Content-Type"], w.Header()["Date"] = contentType, nil
	_, _ = w.Write(e.output.Bytes()) // A caller that has left needs no answer.
	return nil
}
