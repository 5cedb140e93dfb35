package controller

import (
	"context"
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

	answers map[access.Permission]bool
	asked   time.Time
}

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
	if watch := p.index.Watch(kind.GroupKind); watch != nil {
		return !apierrors.IsForbidden(watch.Err()), !starting(watch)
	}
	if time.Since(p.asked) > recheckEvery {
		p.answers, p.asked = map[access.Permission]bool{}, time.Now()
	}
	permission := access.Permission{Verb: "list", Resource: kind.Resource()}
	if kind.Namespaced {
		permission.Namespace = namespace
	}
	if remembered, asked := p.answers[permission]; asked {
		return remembered, true
	}
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	allowed, err := cluster.AllowsSelf(ctx, p.reviews, permission)
	if err != nil {
		return false, false
	}
	p.answers[permission] = allowed
	return allowed, true
}
