package graph

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/health"
)

var (
	// ErrNotWatched is the index's answer for a kind or an object that it does not hold, and for a watch that is not synced.
	ErrNotWatched = errors.New("the kind is not watched")
	// ErrForbidden marks a read that RBAC refuses. The object is then Unknown.
	ErrForbidden = errors.New("no permission")
	// ErrNoAnswer marks a read that ran out of time.
	ErrNoAnswer = errors.New("the API server did not answer in time")
	// ErrTooLarge marks a list whose records would take too much memory.
	ErrTooLarge = fmt.Errorf("the limit is %d MiB of records for a namespace", MaxNamespaceBytes>>20)
)

// ReadError is a call to the API server that failed. Anyone may be shown its text, which leaves out
// the cause's own words: those can hold addresses, such as a conversion webhook's.
type ReadError struct {
	Verb     string
	Resource schema.GroupResource
	Cause    error
}

func (e *ReadError) Error() string {
	action := e.Verb + " " + e.Resource.String()
	status, answered := errors.AsType[*apierrors.StatusError](e.Cause)
	switch {
	case e.Is(ErrForbidden):
		return ErrForbidden.Error() + " to " + action
	case e.Is(ErrNoAnswer):
		return ErrNoAnswer.Error()
	case errors.Is(e.Cause, health.ErrNotRun):
		return health.ErrNotRun.Error()
	case errors.Is(e.Cause, ErrTooLarge):
		return "could not " + action + ": " + ErrTooLarge.Error()
	case answered:
		return fmt.Sprintf("could not %s: the API server answered %d %s", action, status.ErrStatus.Code, http.StatusText(int(status.ErrStatus.Code)))
	}
	return "could not " + action + ": the call to the API server failed"
}

// Is matches ErrForbidden and ErrNoAnswer, by the cause.
func (e *ReadError) Is(target error) bool {
	return errors.Is(target, ErrForbidden) && apierrors.IsForbidden(e.Cause) || errors.Is(target, ErrNoAnswer) && errors.Is(e.Cause, context.DeadlineExceeded)
}

func (e *ReadError) Unwrap() error { return e.Cause }
