package cluster

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authorizationclient "k8s.io/client-go/kubernetes/typed/authorization/v1"

	"github.com/healthgate/healthgate/pkg/access"
	"github.com/healthgate/healthgate/pkg/graph"
)

const (
	// MaxAccessReviews bounds the questions of one request about what its requester may get.
	// Those that can lift a denial are few, and are not counted.
	MaxAccessReviews = 100
	// An answer about "get" only shows or hides a message, so it may be this old. One that could
	// let a change through is never remembered.
	rememberFor   = time.Second
	maxRemembered = 4096
)

var errTooManyReviews = fmt.Errorf("the limit is %d access reviews per request", MaxAccessReviews)

// attributes returns a permission as an access review asks about it.
func attributes(p access.Permission) *authorizationv1.ResourceAttributes {
	return &authorizationv1.ResourceAttributes{
		Verb: p.Verb, Group: p.Resource.Group, Resource: p.Resource.Resource, Subresource: p.Subresource, Namespace: p.Namespace, Name: p.Name,
	}
}

// AllowsSelf asks the API server whether the client's own user has a permission.
func AllowsSelf(ctx context.Context, reviews authorizationclient.SelfSubjectAccessReviewInterface, permission access.Permission) (bool, error) {
	question := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: attributes(permission)}}
	review, err := reviews.Create(ctx, question, metav1.CreateOptions{})
	if err != nil {
		return false, err
	}
	return review.Status.Allowed, nil
}

// Authorizer asks the API server what requesters may do.
type Authorizer struct {
	Reviews authorizationclient.SubjectAccessReviewInterface
	Timeout time.Duration

	shared     readGroup[question, bool]
	slots      slots
	lock       sync.Mutex
	remembered map[question]answer
}

type question struct {
	userJSON string
	access.Permission
}

type answer struct {
	allowed bool
	at      time.Time
}

// Requester is the access.Reviewer of one admission request.
type Requester struct {
	Authorizer *Authorizer
	// UserJSON is the request's userInfo.
	UserJSON          string
	Arrived, Deadline time.Time

	asked map[access.Permission]*sharedRead[bool]
}

// Allows implements access.Reviewer.
func (r *Requester) Allows(ctx context.Context, permission access.Permission) (bool, error) {
	q := question{r.UserJSON, permission}
	if r.asked[permission] == nil {
		if known := r.Authorizer.recall(q); r.Arrived.Sub(known.at) < rememberFor {
			return known.allowed, nil
		}
		if permission.Verb == "get" && len(r.asked) >= MaxAccessReviews {
			return false, errTooManyReviews
		}
		if r.asked == nil {
			r.asked = map[access.Permission]*sharedRead[bool]{}
		}
		r.asked[permission] = r.Authorizer.ask(ctx, q)
	}
	return await(ctx, r.asked[permission], r.Deadline)
}

func (a *Authorizer) ask(ctx context.Context, q question) *sharedRead[bool] {
	return a.shared.join(q, func() (bool, error) { return a.review(ctx, q) })
}

func (a *Authorizer) recall(q question) answer {
	a.lock.Lock()
	defer a.lock.Unlock()
	return a.remembered[q]
}

func (a *Authorizer) review(ctx context.Context, q question) (allowed bool, err error) {
	var user authenticationv1.UserInfo
	if err := json.Unmarshal([]byte(q.userJSON), &user); err != nil {
		return false, fmt.Errorf("reading userInfo: %w", err)
	}
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{}, ResourceAttributes: attributes(q.Permission),
	}}
	for name, values := range user.Extra {
		review.Spec.Extra[name] = authorizationv1.ExtraValue(values)
	}
	asked := time.Now()
	err = a.slots.use(ctx, a.Timeout, func(ctx context.Context) (err error) {
		review, err = a.Reviews.Create(ctx, review, metav1.CreateOptions{})
		return err
	})
	if err != nil {
		failure := &graph.ReadError{Verb: "create", Resource: authorizationv1.Resource("subjectaccessreviews"), Cause: err}
		logFailure(ctx, failure)
		return false, failure
	}
	if q.Verb == "get" {
		a.remember(q, answer{review.Status.Allowed, asked})
	}
	return review.Status.Allowed, nil
}

func (a *Authorizer) remember(q question, known answer) {
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.remembered == nil || len(a.remembered) >= maxRemembered {
		a.remembered = map[question]answer{}
	}
	// The strings of a question point into its request, which must not stay in memory with it.
	q.userJSON, q.Namespace, q.Name = strings.Clone(q.userJSON), strings.Clone(q.Namespace), strings.Clone(q.Name)
	a.remembered[q] = known
}
