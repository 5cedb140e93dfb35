package controller

import (
	"context"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	authorizationclient "k8s.io/client-go/kubernetes/typed/authorization/v1"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/index"
	"github.com/healthgate/healthgate/pkg/access"
	"github.com/healthgate/healthgate/pkg/kinds"
)

// permissions knows what healthgate may read: from the watch of a kind if it has one, else by asking.
type permissions struct {
	index   *index.Index
	reviews authorizationclient.SelfSubjectAccessReviewInterface

	// roleChanges counts the changes to healthgate's roles. Each voids all answers.
	roleChanges func() int64

	answers     map[access.Permission]*permissionAnswer
	seenChanges int64
	rechecked   time.Time
}

type permissionAnswer struct {
	allowed     bool
	asked, used time.Time
}

// So many answers are asked again each recheckEvery, however many gates there are. Cluster-wide ones
// need few, because a change of roles is noticed without them.
const clusterRechecks, namespaceRechecks = 1, 3

func (p *permissions) lacking(ctx context.Context, needed []*kinds.Info, namespace string) (lacking []string, known bool) {
	for _, kind := range needed {
		allowed, known := p.mayRead(ctx, kind, namespace)
		if !known {
			return nil, false
		} else if !allowed {
			lacking = append(lacking, kind.Resource().String())
		}
	}
	slices.Sort(lacking)
	return lacking, true
}

func (p *permissions) mayRead(ctx context.Context, kind *kinds.Info, namespace string) (allowed, known bool) {
	if watch := p.index.Watch(kind.GroupKind); watch != nil && !watch.Optional.Load() {
		return !apierrors.IsForbidden(watch.Err()), !starting(watch)
	}
	p.recheck(ctx)
	// One answer for the whole cluster spares a question for each namespace.
	permission := access.Permission{Verb: "list", Resource: kind.Resource()}
	allowed, known = p.answer(ctx, permission)
	if allowed || !known || !kind.Namespaced || namespace == "" {
		return allowed, known
	}
	permission.Namespace = namespace
	return p.answer(ctx, permission)
}

func (p *permissions) answer(ctx context.Context, permission access.Permission) (allowed, known bool) {
	answer := p.answers[permission]
	if answer == nil {
		answer = &permissionAnswer{}
		if err := p.ask(ctx, permission, answer); err != nil {
			return false, false
		}
		p.answers[permission] = answer
	}
	answer.used = time.Now()
	return answer.allowed, true
}

func (p *permissions) ask(ctx context.Context, permission access.Permission, answer *permissionAnswer) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	allowed, err := cluster.AllowsSelf(ctx, p.reviews, permission)
	if err == nil {
		answer.allowed, answer.asked = allowed, time.Now()
	}
	return err
}

// recheck asks the oldest questions again, and forgets those that no gate has any more.
func (p *permissions) recheck(ctx context.Context) {
	if changes := p.roleChanges(); p.answers == nil || changes != p.seenChanges {
		// An answer about a namespace may have come from a cluster-wide role, so all of them go.
		p.answers, p.seenChanges, p.rechecked = map[access.Permission]*permissionAnswer{}, changes, time.Now()
	}
	if time.Since(p.rechecked) < recheckEvery {
		return
	}
	maps.DeleteFunc(p.answers, func(_ access.Permission, answer *permissionAnswer) bool {
		return answer.used.Before(p.rechecked.Add(-time.Minute))
	})
	p.rechecked = time.Now()
	oldestFirst := slices.SortedFunc(maps.Keys(p.answers), func(a, b access.Permission) int { return p.answers[a].asked.Compare(p.answers[b].asked) })
	inCluster, inNamespaces := clusterRechecks, namespaceRechecks
	for _, permission := range oldestFirst {
		left := &inNamespaces
		if permission.Namespace == "" {
			left = &inCluster
		}
		if *left > 0 {
			*left--
			_ = p.ask(ctx, permission, p.answers[permission]) // The old answer stands, and is first in line again.
		}
	}
}
