package view

import (
	"context"
	"fmt"
	"sync"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/access"
)

func (l *live) Requester(ctx context.Context) (user authenticationv1.UserInfo, _ access.Reviewer, err error) {
	client, err := kubernetes.NewForConfig(l.config)
	if err != nil {
		return user, nil, err
	}
	review, err := client.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err != nil {
		return user, nil, fmt.Errorf("asking the cluster who you are: %w", err)
	}
	return review.Status.UserInfo, &ownAccess{client: client, answers: map[access.Permission]func() (bool, error){}}, nil
}

// ownAccess asks once about each of the user's own permissions.
type ownAccess struct {
	client  kubernetes.Interface
	lock    sync.Mutex
	answers map[access.Permission]func() (bool, error)
}

func (a *ownAccess) Allows(ctx context.Context, permission access.Permission) (bool, error) {
	a.lock.Lock()
	answer := a.answers[permission]
	if answer == nil {
		answer = sync.OnceValues(func() (bool, error) {
			return cluster.AllowsSelf(ctx, a.client.AuthorizationV1().SelfSubjectAccessReviews(), permission)
		})
		a.answers[permission] = answer
	}
	a.lock.Unlock()
	return answer()
}
